"""One running copy of a compiled design."""

import os
from functools import cache
from pathlib import Path
from typing import Any

from cffi import FFI

from ..errors import BuildError
from .memory import Memory

_ffi = FFI()
_ffi.cdef(Path(__file__).with_name("bench.h").read_text(encoding="utf-8"))


@cache  # a library stays open for good, since Verilator keeps state for each thread in it
def _open(library: Path) -> Any:
    return _ffi.dlopen(os.fspath(library))


class SimulatedFabric:
    """The RTL and its bench. `traffic` and `faults` are the structs of bench.h."""

    def __init__(self, library: Path, memory: Memory) -> None:
        self._lib, self._memory = _open(library), memory
        start = _ffi.cast("uint8_t *", memory.host_address)
        bench = self._lib.bench_create(start, memory.ADDRESS, memory.BYTES)
        self._bench = _ffi.gc(bench, self._lib.bench_destroy)
        self.traffic = self._lib.bench_traffic(bench)
        self.faults = self._lib.bench_faults(bench)

    def read(self, offset: int) -> int:
        """Read a register over AXI4-Lite."""
        return int(self._lib.bench_read(self._bench, offset))

    def write(self, offset: int, value: int) -> None:
        """Write a register over AXI4-Lite."""
        self._lib.bench_write(self._bench, offset, value)

    def entry_points(self) -> list[int]:
        """The addresses of `read`, `write` and their first argument, for C to call directly."""
        pointers = (self._lib.bench_read, self._lib.bench_write, self._bench)
        return [int(_ffi.cast("uintptr_t", pointer)) for pointer in pointers]

    def reconfigure(self) -> None:
        """Lose all state, as when another process downloads a bitstream."""
        self._lib.bench_reconfigure(self._bench)

    def trace(self, path: Path | None) -> None:
        """Start a VCD file, or end it. The library must have been built with `trace`."""
        if not self._lib.bench_trace(self._bench, _ffi.NULL if path is None else os.fsencode(path)):
            raise BuildError(f"this simulator cannot write a waveform to {path}")
