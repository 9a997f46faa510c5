"""Makes the emulated process a board: the tests' stand-in, wired to the plugin."""

import os
import shutil
from pathlib import Path
from typing import Any

from pynq_ntru.hardware.boards import PYNQ_Z2
from pynq_ntru.hardware.catalog import builds, find_build, unpack
from pynq_ntru.hardware.designs import find_design
from pynq_ntru.hardware.hwh import render_hwh
from tests.board import stand_in

from . import probe
from .probe import Request

_LOADING_MHZ = 50


class EmulatedBoard:
    """Its files lie under `root`. It is also the stand-in's wiring."""

    trap = None

    def __init__(self, root: Path, xrt: Path) -> None:
        self._root = root
        # On an ARM processor, importing pynq runs this program of XRT's.
        (root / "xbutil").write_text("#!/bin/sh\necho 'Version: 2.13.0'\n")
        (root / "xbutil").chmod(0o755)
        os.environ["PATH"] += f":{root}"

        def wire(library: Path) -> "EmulatedBoard":
            shutil.copy(xrt, library)
            return self

        self._device = device = stand_in.install(root, wire)
        device.allocate_bo = self._allocate

    def _allocate(self, size: int, _bank: int, cacheable: bool) -> Any:
        buffer = self._device.pool.allocate(size, "u1", self._device)
        if not cacheable:
            probe.ask(Request.UNCACHED, buffer.ctypes.data, size)
        return self._device.xrt.adopt(buffer)

    def map_registers(self, address: int, length: int) -> None:
        """An overlay does this before its download."""
        self._registers = address, length

    def configure(self, _build: object, pool: Any) -> None:
        """The download."""
        probe.configure(self._simulator, pool.host_address, pool.BYTES, pool.ADDRESS)
        probe.ask(Request.MAP_REGISTERS, *self._registers)
        probe.ask(Request.WATCH, True)

    def load(self, name: str, simulator: Path, m: int | None = None, kind: Any = None) -> Any:
        """The RTL stands for the fabric, so a design that has no bitstream yet borrows one."""
        from pynq_ntru.drivers.zynq import ZynqHost
        from pynq_ntru.ntru.overlay import NtruOverlay

        probe.ask(Request.WATCH, False)
        self._simulator, design = simulator, find_design(name)
        m = design.units(m)
        build = find_build(PYNQ_Z2, design, m) or next(iter(builds(PYNQ_Z2)))
        bitstream = Path(shutil.copy(unpack(build), self._root))
        bitstream.with_suffix(".hwh").write_text(render_hwh(PYNQ_Z2, design, m))

        class Host(ZynqHost):
            def bitstream(self, *_: object) -> Path:
                return bitstream

        return (kind or NtruOverlay).on_host(Host(None), design, m, _LOADING_MHZ)
