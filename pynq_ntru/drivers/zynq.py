"""A real Zynq board, through pynq's own device."""

import os
import platform
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import pynq

from ..active_device import activate_device
from ..errors import ArgumentError, OverlayError
from ..hardware.boards import BOARDS, Board, find_board
from ..hardware.catalog import require_build, unpack
from ..hardware.designs import Design
from ..native import ffi
from . import pynq_manners
from .shared_board import SharedBoard
from .turns import turn

DEVICE_TREE = Path("/proc/device-tree")
FPGA_MANAGER = Path("/sys/class/fpga_manager/fpga0")
_OR_SIMULATE = "To run the RTL in simulation instead, pass simulate=True."
_shared_board = cache(SharedBoard)


def _read_node(name: str) -> str:
    node = DEVICE_TREE / name
    return node.read_text(encoding="ascii", errors="replace").strip("\0\n") if node.exists() else ""


def is_zynq() -> bool:
    """Whether this machine is a Zynq, however well or badly set up."""
    return "xlnx,zynq" in _read_node("compatible") or bool(_read_node("chosen/pynq_board"))


def _identify(wanted: Board | None) -> Board:
    name = _read_node("chosen/pynq_board") or os.environ.get("BOARD", "")
    try:
        board = find_board(name)
    except ArgumentError:
        if wanted is None or wanted.family.arch != platform.machine():
            raise OverlayError(
                f"this board ({name or 'unnamed'}) is not a supported one. "
                "If it has the chip and the crystal of one of these, name that with board=: "
                f"{', '.join(BOARDS)}"
            ) from None
        return wanted
    if wanted is None or wanted == board.build_target:
        return board
    if wanted.build_target != board.build_target:
        raise OverlayError(f"this board is a {board.name}, not the one asked for. {_OR_SIMULATE}")
    return wanted  # it runs another board's image, as an Arty does the Pynq-Z1's


def _open_device() -> Any:
    if os.geteuid() != 0:
        raise OverlayError("loading an overlay needs root: run under `sudo -i`, or in Jupyter")
    if not os.environ.get("XILINX_XRT"):
        raise OverlayError(
            "XILINX_XRT is not set: run `source /etc/profile.d/xrt_setup.sh` first "
            "(on a Kria, pynq_venv.sh)"
        )
    try:
        devices = pynq_manners.find_devices()
    except (RuntimeError, OSError) as error:
        raise OverlayError(f"pynq cannot open the device: {error}") from error
    if not devices:
        raise OverlayError(f"pynq finds no device: is {FPGA_MANAGER} there?")
    return devices[0]


class ZynqHost:
    """The board that this process runs on."""

    simulated = False

    def __init__(self, wanted: Board | None) -> None:
        if not is_zynq():
            raise OverlayError(f"this machine is not a Zynq board. {_OR_SIMULATE}")
        self.board = _identify(wanted)
        with turn(ffi.NULL):  # pynq's search for devices is not safe in two threads at once
            self.device = _open_device()
            self._shared = _shared_board(FPGA_MANAGER)
        self.shared_board = self._shared.native

    def bitstream(self, design: Design, m: int) -> Path:
        pynq_manners.forget_missing_bitstream()
        return unpack(require_build(self.board, design, m))

    def activate(self) -> None:
        activate_device(self.device)
        # pynq takes every Zynq-7000's crystal for 50 MHz, and would misread a ZedBoard's clocks.
        pynq.Clocks._instance._ref_clk_mhz = self.board.crystal_mhz

    def connect(self, fabric: Any, mmio: Any) -> object:
        fabric.mapped = ffi.cast("uint32_t *", mmio.array.ctypes.data)
        return mmio.array

    def download(self, overlay: Any, by_pynq: Callable[[], None]) -> None:
        with self._shared.own_download(), pynq_manners.recorded_truly(overlay):
            pynq_manners.run_in_scratch_folder(by_pynq)

    def saw_download(self) -> bool:
        return self._shared.saw_download()
