import os
import subprocess
import sys
from pathlib import Path

import pytest

from pynq_ntru.hardware.designs import DESIGNS
from pynq_ntru.sim.builder import simulator_library
from tests.common import ROOT

# Like the real one, it has a child that works in the build's folder. It notes their IDs.
VERILATOR = """#!/bin/sh
[ "$1" = --version ] && exec echo 0
echo chatter; echo more chatter >&2
( while [ -e {folder}/slow ]; do sleep 0.05; : > busy; done ) &
echo $$ $! >> {folder}/pids
wait
mkdir obj_dir && cp {library} obj_dir/simulator.so
"""


@pytest.fixture
def cold_cache(tmp_path, monkeypatch):
    """Builds take no time, unless a file `slow` exists, and all give lite with M=8."""
    library = simulator_library(DESIGNS["lite"], 8)
    for name in ("bin", "temporary"):
        (tmp_path / name).mkdir()
    (tmp_path / "bin/verilator").write_text(VERILATOR.format(folder=tmp_path, library=library))
    (tmp_path / "bin/verilator").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)
    yield tmp_path
    Path(tmp_path, "slow").unlink(missing_ok=True)


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Runs the command with a shell's redirections."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)
    return lambda line: subprocess.run(
        ["sh", "-c", f'exec "$0" -m pynq_ntru {line}', sys.executable],
        capture_output=True,
        timeout=120,
    )
