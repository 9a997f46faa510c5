"""Runs the tools that make a simulator, so that the user's settings cannot change the result."""

import os
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from ..errors import BuildError
from ..process import run_logged
from ..scratch import scratch_folder
from .progress import Display, show

# What the tools need to be found and to start. CXXFLAGS, MAKEFLAGS, CPATH and the like stay out.
_INHERITED = ("PATH", "HOME", "LD_LIBRARY_PATH", "VERILATOR_ROOT")

_Environment = tuple[tuple[str, str], ...]


def _environment() -> _Environment:
    return tuple((name, os.environ[name]) for name in _INHERITED if name in os.environ)


@cache
def _answer(tool: str, option: str, environment: _Environment) -> str:
    try:
        result = subprocess.run(
            [tool, option],
            env=dict(environment),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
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


def build(
    what: str,
    sources: Iterable[Path],
    command: Sequence[str],
    product: str,
    *,
    slow: bool = False,
    display: Display = show,
) -> bytes:
    """Run `command` among copies of `sources`, and return the file `product` that it leaves."""
    step = f"Building the simulator for {what}, once" + " (so large an M takes minutes)" * slow
    # With copies, no makefile meets a path that has a space.
    with scratch_folder() as folder, display(step) as tick:
        for source in sources:
            shutil.copy(source, folder)
        run_logged(
            f"{command[0]}, building {what},",
            command,
            folder,
            "build.log",
            environment=dict(_environment(), TMPDIR="."),
            each_second=tick,
        )
        return (folder / product).read_bytes()
