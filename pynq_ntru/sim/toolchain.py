"""Runs the tools that make a simulator, so that the user's settings cannot change the result."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from ..errors import BuildError
from ..process import run_logged

# What the tools need to be found and to start. CXXFLAGS, MAKEFLAGS, CPATH and the like stay out.
_INHERITED = ("PATH", "HOME", "LD_LIBRARY_PATH", "VERILATOR_ROOT")

_Environment = tuple[tuple[str, str], ...]


def _environment() -> _Environment:
    return tuple((name, os.environ[name]) for name in _INHERITED if name in os.environ)


@cache
def _answer(tool: str, option: str, environment: _Environment) -> str:
    try:
        result = subprocess.run(
            [tool, option], env=dict(environment), capture_output=True, text=True, errors="replace"
        )
    except OSError as error:
        raise BuildError(f"cannot run {tool}: {error.strerror}") from error
    if result.returncode != 0:
        raise BuildError(f"`{tool} {option}` fails: {result.stderr.strip()}")
    return result.stdout.strip()


def versions(*tools: str) -> list[str]:
    """What tells these tools from others of the same name, for a recipe."""
    missing = [tool for tool in tools if not shutil.which(tool)]
    if missing:
        raise BuildError(
            f"simulation needs {', '.join(missing)}: run `sudo apt install {' '.join(tools)}`"
        )
    return [_answer(tool, "--version", _environment()) for tool in tools]


def link_flags() -> list[str]:
    """For a library with its own C++ runtime, since Python may have loaded an older one."""
    flags = ["-shared", "-Wl,--as-needed,--gc-sections,--exclude-libs,ALL"]
    # Some distributions package the static runtime apart. Their compiler matches their Python.
    if Path(_answer("g++", "-print-file-name=libstdc++.a", _environment())).is_absolute():
        flags += ["-static-libstdc++", "-static-libgcc"]
    return flags


def _run_with_progress(command: Sequence[str], folder: Path, what: str) -> None:
    print(f"Building the simulator for {what}, once ", end="", file=sys.stderr, flush=True)
    began = time.monotonic()
    try:
        run_logged(
            f"{command[0]}, building {what},",
            command,
            folder,
            "build.log",
            environment=dict(_environment(), TMPDIR="."),
            each_second=lambda: print(".", end="", file=sys.stderr, flush=True),
            own_group=True,  # so that Ctrl-C here ends make and the compilers too
        )
    finally:
        print(f" {time.monotonic() - began:.0f} s", file=sys.stderr)


def build(what: str, sources: Iterable[Path], command: Sequence[str], product: str) -> bytes:
    """Run `command` among copies of `sources`, and return the file `product` that it leaves."""
    # With copies, no makefile meets a path that has a space.
    with tempfile.TemporaryDirectory(prefix="pynq-ntru-") as folder:
        for source in sources:
            shutil.copy(source, folder)
        _run_with_progress(command, Path(folder), what)
        return Path(folder, product).read_bytes()
