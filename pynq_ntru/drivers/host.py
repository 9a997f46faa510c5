"""What an overlay needs from the board under it, real or simulated."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from ..active_device import active_device_restored, has_other_device
from ..arguments import as_flag
from ..hardware.boards import PYNQ_Z2, Board, find_board
from ..hardware.designs import Design
from . import zynq


@runtime_checkable
class Host(Protocol):
    """The one layer that differs between a board and a laptop."""

    board: Board
    device: Any  # a pynq.Device
    simulated: bool
    shared_board: Any  # a C `struct board`, or NULL where no other process can reach the fabric

    def bitstream(self, design: Design, m: int) -> Path:
        """The file for pynq to download."""

    def activate(self) -> None:
        """Make this the device behind pynq's `Clocks` and `allocate`."""

    def connect(self, fabric: Any, mmio: Any) -> object:
        """Point a C `struct fabric` at the registers. Keep what this returns for as long."""

    def download(self, overlay: Any, by_pynq: Callable[[], None]) -> None:
        """Have pynq download `overlay`."""

    def saw_download(self) -> bool:
        """Whether another program has begun a download since our last. It touches no bus."""


@contextmanager
def activated(host: Host) -> Iterator[None]:
    """Point pynq at `host`. A simulated board stays active only where pynq has no other."""
    stays = host.simulated and not zynq.is_zynq() and not has_other_device()
    with nullcontext() if stays else active_device_restored():
        host.activate()
        yield


def choose_host(board: str | None, simulate: bool | None) -> Host:
    """The real board if this is one, unless told otherwise. There is no falling back."""
    wanted = None if board is None else find_board(board)
    if simulate is None:
        simulate = not zynq.is_zynq()
    if not as_flag(simulate, "simulate"):
        return zynq.ZynqHost(wanted)
    from ..sim.host import SimulatedHost  # not above: a board needs no simulator

    return SimulatedHost(wanted or PYNQ_Z2)
