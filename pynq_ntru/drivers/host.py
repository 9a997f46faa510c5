"""What an overlay needs from the board under it, real or simulated."""

from collections.abc import Hashable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Protocol

from ..hardware.boards import PYNQ_Z2, Board, find_board
from ..hardware.designs import Design
from . import zynq


class Host(Protocol):
    """The one layer that differs between a board and a laptop."""

    board: Board
    device: Any  # a pynq.Device
    simulated: bool

    def bitstream(self, design: Design, m: int) -> Path:
        """The file for pynq to download."""

    def activate(self) -> None:
        """Make this the device behind pynq's `Clocks` and `allocate`."""

    def connect(self, fabric: Any, mmio: Any) -> object:
        """Point a C `struct fabric` at the registers. Keep what this returns for as long."""

    def exclusive(self) -> AbstractContextManager[object]:
        """Keep other processes off the fabric."""

    def download_mark(self) -> Hashable:
        """A value that changes when another process loads an overlay."""


def choose_host(board: str | None, simulate: bool | None) -> Host:
    """The real board if this is one, unless told otherwise. There is no falling back."""
    wanted = None if board is None else find_board(board)
    if simulate is None:
        simulate = not zynq.is_zynq()
    if not simulate:
        return zynq.ZynqHost(wanted)
    from ..sim.host import SimulatedHost  # not above: a board needs no simulator

    return SimulatedHost(wanted or PYNQ_Z2)
