"""A simulated board as an overlay's host."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import pynq
import pynq.ps

from ..active_device import activate_device
from ..atomic import atomic_output
from ..hardware.boards import ZYNQ_7000, ZYNQ_ULTRASCALE, Board
from ..hardware.designs import Design
from ..hardware.hwh import render_hwh
from ..native import ffi
from .builder import simulator_library
from .device import SimulatedDevice

# Each board exists once in a process, so a new overlay replaces the last, as on a real one.
_device_of = cache(SimulatedDevice)
_CLOCKS = {ZYNQ_7000: pynq.ps._ClocksZynq, ZYNQ_ULTRASCALE: pynq.ps._ClocksUltrascale}


class SimulatedHost:
    """See `drivers.host.Host`."""

    simulated = True
    shared_board = ffi.NULL

    def __init__(self, board: Board) -> None:
        self.board = board
        self.device = _device_of(board)

    def library(self, design: Design, m: int) -> Path:
        """The compiled circuit that stands for the bitstream."""
        return simulator_library(design, m)

    def bitstream(self, design: Design, m: int) -> Path:
        library = self.library(design, m)
        hwh, text = self.device.hwh_path(library), render_hwh(self.board, design, m).encode()
        if not hwh.exists() or hwh.read_bytes() != text:
            with atomic_output(hwh, force=True) as file:
                file.write(text)
        return library

    def activate(self) -> None:
        activate_device(self.device)
        # pynq 3.0 would choose by this machine's processor, not by the device's.
        pynq.Clocks._real_instance = _CLOCKS[self.board.family](self.board.crystal_mhz)

    def connect(self, fabric: Any, mmio: Any) -> object:
        simulator = self.device.fabric
        assert simulator is not None  # pynq has just downloaded it
        addresses = (ffi.cast("void *", address) for address in simulator.entry_points())
        fabric.read, fabric.write, fabric.simulator = addresses
        return simulator

    def download(self, overlay: Any, by_pynq: Callable[[], None]) -> None:
        by_pynq()

    def saw_download(self) -> bool:
        return False
