"""Compiles a design and its bench into a shared library with Verilator."""

import os
from pathlib import Path

from ..hardware.designs import Design, design_verilog, sources_digest
from ..paths import PACKAGE
from . import toolchain
from .cache import cached_library
from .progress import Display, show

BENCH = [
    *(PACKAGE / "sim" / name for name in ("bench.cpp", "bench.h", "faults.hpp", "memory_port.hpp")),
    PACKAGE / "native" / "core" / "registers.h",
]
_CIRCUIT = PACKAGE / "sim" / "verilator_circuit.hpp"
_MINUTES_FROM_M = 200
_MAKE_VARIABLES = (
    *("OPT_FAST=-O2", "OPT_GLOBAL=-O1"),
    *("CXX=g++", "LINK=g++", "AR=ar"),  # not those that Verilator itself was built with
    "CURDIR=.",  # its makefile refuses a folder with a space, though every path here is relative
)


def bench_flags(circuit: Path, *, has_dma: bool) -> list[str]:
    """What g++ needs to compile bench.cpp around the header `circuit`."""
    choices = [f"-DCIRCUIT={circuit.name}", f"-DHAS_DMA={int(has_dma)}"]
    return ["-std=gnu++17", "-fPIC", "-fvisibility=hidden", *choices]


def _options(design: Design, m: int, trace: bool) -> list[str]:
    return [
        *("--cc", "--exe", "--prefix", "Vdesign", "--top-module", design.module, f"-GM={m}"),
        *("-O3", "--x-assign", "fast", "--x-initial", "unique", "-Wno-fatal"),
        *("-CFLAGS", " ".join(bench_flags(_CIRCUIT, has_dma=design.has_dma))),
        *("-LDFLAGS", " ".join(toolchain.link_flags()), "-o", "simulator.so"),
        *("-MAKEFLAGS", " ".join(_MAKE_VARIABLES)),
        *(["--trace"] if trace else []),
    ]


def simulator_name(design: Design, m: int, trace: bool = False) -> str:
    """Such as stream-m8. Renaming a variant builds nothing anew."""
    return design.original.stem(m) + "-trace" * trace


def simulator_library(
    design: Design, m: int, *, trace: bool = False, jobs: int | None = None, display: Display = show
) -> Path:
    """The compiled design, from the cache if these sources and tools have made it before."""
    sources = [*design_verilog(design, m), *BENCH, _CIRCUIT]
    tools = toolchain.versions("verilator", "make", "g++")
    options = _options(design, m, trace)
    units = [source.name for source in sources if source.suffix in (".v", ".cpp")]
    command = ["verilator", *options, "--build", "-j", str(jobs or os.cpu_count() or 1), *units]
    what = f"{design.name}, M={m}" + ", with waveforms" * trace
    slow = m >= _MINUTES_FROM_M
    return cached_library(
        simulator_name(design, m, trace),
        (sources_digest(sources), options, tools),
        lambda: toolchain.build(
            what, sources, command, "obj_dir/simulator.so", slow=slow, display=display
        ),
        display,
    )
