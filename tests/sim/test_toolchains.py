"""Every design under the oldest and the newest Verilator, each freshly installed."""

import ctypes
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

import pynq_ntru as ntru
from pynq_ntru.ntru.waveform import record_multiplication
from pynq_ntru.sim import toolchain
from tests.common import DESIGNS, ROOT, keys_for, stock_encrypt
from tests.stock import SeededRng
from tools.debian_tree import DebianTree

pytestmark = pytest.mark.long

TOOLS = ("verilator", "make", "g++")
# Debian 11's Python is too old for the package, so only the tools run in its tree.
ENTER_TREE = """#!{python}
import os, pathlib, sys
sys.path.insert(0, {project!r})
from tools.debian_tree import DebianTree
here = {{pathlib.Path.cwd(): "/a folder"}}
tree = DebianTree(pathlib.Path({root!r}))
line = tree.command([{tool!r}, *sys.argv[1:]], binds=here, cwd="/a folder")
os.execvp(line[0], line)
"""


@pytest.fixture(scope="module")
def debian_11(tmp_path_factory):
    """A folder of commands that run in a fresh Debian 11, whose Verilator is Ubuntu 22.04's."""
    if os.geteuid() != 0 or not (shutil.which("mmdebstrap") and shutil.which("bwrap")):
        pytest.skip("a fresh Debian needs root, mmdebstrap and bubblewrap")
    folder = tmp_path_factory.mktemp("debian-11")
    root = DebianTree.make(folder / "tree", "bullseye", [*TOOLS, "perl"]).root
    for tool in TOOLS:
        places = {"python": sys.executable, "project": str(ROOT), "root": str(root)}
        (folder / tool).write_text(ENTER_TREE.format(tool=tool, **places))
        (folder / tool).chmod(0o755)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def conda_forge(tmp_path_factory):
    """The commands of a fresh prefix with the newest Verilator and g++."""
    if not shutil.which("micromamba"):
        pytest.skip("the newest Verilator comes from conda-forge, which needs micromamba")
    prefix = tmp_path_factory.mktemp("conda-forge") / "prefix"
    create = ["micromamba", "create", "-qy", "-p", prefix, "--override-channels"]
    subprocess.run([*create, "-c", "conda-forge", "verilator", "gxx", "make"], check=True)
    yield prefix / "bin"
    shutil.rmtree(prefix)


@pytest.fixture(params=["debian_11", "conda_forge"])
def fresh_verilator(request, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(request.getfixturevalue(request.param)), prepend=os.pathsep)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    ctypes.CDLL("libstdc++.so.6")  # as pandas does; it is older than conda's g++ would want
    version = toolchain.versions("verilator")[0].split()[1]
    assert version == "4.038" if request.param == "debian_11" else float(version) >= 5.052


@pytest.mark.parametrize("design", DESIGNS)
def test_every_design(fresh_verilator, design):
    with ntru.NtruOverlay(design) as fpga:
        for keys in map(keys_for, ntru.PARAMETER_SETS):
            ciphertext = ntru.encrypt(b"any tool", keys.public, overlay=fpga, rng=SeededRng(1))
            assert ciphertext == stock_encrypt(b"any tool", keys, SeededRng(1))
            assert ntru.decrypt(ciphertext, keys, overlay=fpga) == b"any tool"


def test_a_waveform(fresh_verilator):
    waveform = record_multiplication([3, 1, 4, 1], [1, 1, 0, 0], m=4)
    (cycle,) = np.flatnonzero(waveform.signals["engine.core.captured"])
    units = [f"engine.core.units.groups[0].units[{unit}].au.sum" for unit in range(4)]
    assert [waveform.signals[unit][cycle] for unit in units] == [4, 4, 5, 5]
