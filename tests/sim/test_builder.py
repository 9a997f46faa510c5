"""The simulator cache under damage, contention and a full disk."""

import errno
import os
import shutil
import subprocess
import sys

import pytest

import pynq_ntru as ntru
from pynq_ntru.hardware.designs import DESIGNS
from pynq_ntru.sim import builder
from tests.common import ROOT

LITE = DESIGNS["lite"]


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """An empty cache, and a count of builds that reuse a real build's bytes."""
    content, made = builder.simulator_library(LITE, 8).read_bytes(), []
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(builder, "_compile", lambda *_: made.append(1) or content)
    return made


def test_two_processes_build_once_with_progress(tmp_path):
    code = "import pynq_ntru as n; print(n.NtruOverlay('lite', m=3).multiply([1, 2], [0, 1]))"
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "a cache $HOME")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", code]
    processes = [subprocess.Popen(command, env=environment, cwd=ROOT, **pipes) for _ in range(2)]
    outputs, progress = zip(*(process.communicate() for process in processes), strict=True)
    assert outputs == ("[2 1]\n", "[2 1]\n")
    assert "".join(progress).count("Building the simulator for lite, M=3") == 1


@pytest.mark.parametrize("damage", [lambda _: b"", lambda data: data[:5000], lambda d: d[::-1]])
def test_damaged_cache_is_built_again(builds, damage):
    library = builder.simulator_library(LITE, 8)
    library.write_bytes(damage(library.read_bytes()))
    library.with_name("Pynq-Z2.hwh").write_text("<broken")
    for _ in range(2):
        with ntru.NtruOverlay("lite") as fpga:
            assert list(fpga.multiply([1, 2], [0, 1])) == [2, 1]
    assert len(builds) == 2


def test_changed_source_is_built_again(builds, tmp_path, monkeypatch):
    first = builder.simulator_library(LITE, 8)
    changed = shutil.copy(builder._BENCH[0], tmp_path / builder._BENCH[0].name)
    changed.write_text(changed.read_text() + "\n")
    monkeypatch.setattr(builder, "_BENCH", [changed, *builder._BENCH[1:]])
    assert builder.simulator_library(LITE, 8).parent != first.parent


def test_full_disk(builds, tmp_path, monkeypatch):
    def no_space(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", no_space)
        with pytest.raises(ntru.BuildError, match="No space left on device"):
            ntru.NtruOverlay("lite")
    assert {path.name for path in tmp_path.rglob("*") if path.is_file()} <= {"lock"}
    assert ntru.NtruOverlay("lite").m == 8


def test_missing_verilator_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ntru.BuildError, match="sudo apt install verilator"):
        ntru.NtruOverlay()


def test_failed_build_shows_the_cause(tmp_path):
    source = tmp_path / "broken.v"
    source.write_text("module broken(;")
    with pytest.raises(ntru.BuildError, match="syntax error"):
        builder._compile([source], ["--cc"], "a broken design")
