"""Compiles a design into a shared library with Verilator, once, and keeps it in the cache."""

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from filelock import FileLock

from ..atomic import atomic_output
from ..errors import BuildError
from ..hardware.designs import Design, sources_digest, verilog_sources
from ..paths import PACKAGE, cache_dir

_BENCH = [
    *(PACKAGE / "sim" / name for name in ("bench.cpp", "bench.h", "faults.hpp", "memory_port.hpp")),
    PACKAGE / "native" / "ntru_registers.h",
]
_TOOLS = ("verilator", "make", "g++")


def _options(design: Design, m: int, trace: bool) -> list[str]:
    return [
        *("--cc", "--exe", "--prefix", "Vdesign", "--top-module", design.module, f"-GM={m}"),
        *("-O3", "--x-assign", "fast", "--x-initial", "unique", "-Wno-fatal"),
        *("-CFLAGS", f"-std=gnu++17 -fPIC -fvisibility=hidden -DHAS_DMA={int(design.has_dma)}"),
        *("-LDFLAGS", "-shared", "-o", "simulator.so"),
        *("-MAKEFLAGS", "OPT_FAST=-O2 OPT_GLOBAL=-O1"),
        *(["--trace"] if trace else []),
    ]


def _run_with_progress(command: list[str], folder: Path, what: str) -> None:
    print(f"Building the simulator for {what}, once ", end="", file=sys.stderr, flush=True)
    began, log = time.monotonic(), folder / "build.log"
    with log.open("wb") as output:
        # A group of its own, so that Ctrl-C here can end make and the compilers too.
        process = subprocess.Popen(
            command, cwd=folder, stdout=output, stderr=output, start_new_session=True
        )
    try:
        while process.returncode is None:
            try:
                process.wait(timeout=1)
            except subprocess.TimeoutExpired:
                print(".", end="", file=sys.stderr, flush=True)
    finally:
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        print(f" {time.monotonic() - began:.0f} s", file=sys.stderr)
    if process.returncode != 0:
        tail = "\n".join(log.read_text(encoding="utf-8", errors="replace").splitlines()[-15:])
        raise BuildError(f"Verilator could not build {what}:\n{tail}")


def _compile(sources: list[Path], options: list[str], what: str) -> bytes:
    missing = [tool for tool in _TOOLS if not shutil.which(tool)]
    if missing:
        raise BuildError(
            f"simulation needs {', '.join(missing)}: run `sudo apt install {' '.join(_TOOLS)}`"
        )
    # The sources are copied, as Verilator's makefiles cannot take a path with a space.
    with tempfile.TemporaryDirectory(prefix="pynq-ntru-") as name:
        for source in sources:
            shutil.copy(source, name)
        units = [source.name for source in sources if source.suffix in (".v", ".cpp")]
        jobs = str(os.cpu_count() or 1)
        command = ["verilator", *options, "--build", "-j", jobs, *units]
        _run_with_progress(command, Path(name), what)
        return Path(name, "obj_dir", "simulator.so").read_bytes()


def _name_for(content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()[:32]}.so"


def simulator_library(design: Design, m: int, *, trace: bool = False) -> Path:
    """The compiled design. It is named for its checksum, so a damaged one is built again."""
    sources, options = [*verilog_sources(design.module), *_BENCH], _options(design, m, trace)
    recipe = repr((sources_digest(sources), options, platform.machine(), platform.libc_ver()))
    label = f"{design.stem(m)}-{hashlib.sha256(recipe.encode()).hexdigest()[:16]}"
    folder = cache_dir() / "simulators" / label
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            for library in folder.glob("*.so"):
                if library.name == _name_for(library.read_bytes()):
                    return library
                library.unlink()
            content = _compile(sources, options, f"{design.name}, M={m}")
            library = folder / _name_for(content)
            with atomic_output(library, force=True, mode=0o777) as file:
                file.write(content)
            return library
    except OSError as error:
        raise BuildError(f"the simulator could not be kept in {folder}: {error}") from error
