"""The simulator cache under damage, contention and a full disk."""

import errno
import hashlib
import os
import shlex
import shutil
import subprocess
import sys

import pytest
from elftools.elf.elffile import ELFFile

import pynq_ntru as ntru
from pynq_ntru.hardware.designs import DESIGNS
from pynq_ntru.sim import builder, toolchain
from pynq_ntru.sim.cache import cached_library
from tests.common import ROOT

LITE = DESIGNS["lite"]


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """An empty cache, and a count of builds that reuse a real build's bytes."""
    content, made = builder.simulator_library(LITE, 8).read_bytes(), []
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(toolchain, "build", lambda *_, **__: made.append(1) or content)
    return made


def test_two_processes_build_once_with_progress_whatever_the_environment(tmp_path):
    code = "import pynq_ntru as n; print(n.NtruOverlay('lite', m=3).multiply([1, 2], [0, 1]))"
    awkward = tmp_path / "it's a folder: $HOME"
    awkward.mkdir()
    environment = os.environ | {"XDG_CACHE_HOME": str(awkward), "TMPDIR": str(awkward)}
    environment |= {"CXXFLAGS": "-fsanitize=address", "LDFLAGS": "-lmissing", "MAKEFLAGS": "n"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", code]
    processes = [subprocess.Popen(command, env=environment, cwd=ROOT, **pipes) for _ in range(2)]
    outputs, progress = zip(*(process.communicate() for process in processes), strict=True)
    assert outputs == ("[2 1]\n", "[2 1]\n")
    assert "".join(progress).count("Building the simulator for lite, M=3") == 1


@pytest.mark.parametrize("damage", [lambda _: b"", lambda data: data[:5000], lambda d: d[::-1]])
def test_damaged_cache_is_built_again(builds, damage):
    library = builder.simulator_library(LITE, 8)
    damaged = damage(library.read_bytes())
    library.unlink()  # this process has the old one mapped
    library.write_bytes(damaged)
    library.with_name("Pynq-Z2.hwh").write_text("<broken")
    for _ in range(2):
        with ntru.NtruOverlay("lite") as fpga:
            assert list(fpga.multiply([1, 2], [0, 1])) == [2, 1]
    assert len(builds) == 2


def test_changed_source_is_built_again(builds, tmp_path, monkeypatch):
    first = builder.simulator_library(LITE, 8)
    changed = shutil.copy(builder.BENCH[0], tmp_path / builder.BENCH[0].name)
    changed.write_text(changed.read_text() + "\n")
    monkeypatch.setattr(builder, "BENCH", [changed, *builder.BENCH[1:]])
    assert builder.simulator_library(LITE, 8).parent != first.parent


@pytest.mark.parametrize("tool", ["verilator", "g++"])
def test_each_version_of_a_tool_has_its_own_simulator(builds, tmp_path, monkeypatch, tool):
    first = builder.simulator_library(LITE, 8)
    other = tmp_path / tool
    # With this folder still on PATH, ccache's g++ and this one would call each other without end.
    real = shlex.join(["env", f"PATH={os.environ['PATH']}", tool])
    other.write_text(f'#!/bin/sh\n[ "$1" = --version ] && echo 99 || exec {real} "$@"\n')
    other.chmod(0o755)
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
        assert builder.simulator_library(LITE, 8).parent != first.parent
    assert builder.simulator_library(LITE, 8) == first
    assert len(builds) == 2


def test_a_simulator_brings_its_own_cxx_runtime():
    with builder.simulator_library(LITE, 8).open("rb") as file:
        elf = ELFFile(file)
        needed = {tag.needed for tag in elf.get_section_by_name(".dynamic").iter_tags("DT_NEEDED")}
    assert "libc.so.6" in needed
    assert not any(name.startswith(("libstdc++", "libgcc")) for name in needed)


@pytest.fixture
def unloadable(tmp_path):
    """A whole library that needs what this process lacks."""
    source = tmp_path / "foreign.cpp"
    source.write_text("extern int from_a_newer_runtime; int get() { return from_a_newer_runtime; }")
    return toolchain.build("a test", [source], ["g++", "-shared", "-fPIC", source.name], "a.out")


def test_a_library_that_does_not_load_is_not_kept(unloadable, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(ntru.BuildError, match=r"cannot be loaded.*from_a_newer_runtime"):
        cached_library("foreign", "recipe", lambda: unloadable)
    assert list(tmp_path.rglob("*.so")) == []


def test_a_kept_library_that_no_longer_loads_is_built_again(unloadable, builds):
    library = builder.simulator_library(LITE, 8)
    library.unlink()
    library.with_stem(hashlib.sha256(unloadable).hexdigest()[:32]).write_bytes(unloadable)
    assert builder.simulator_library(LITE, 8) == library
    assert list(library.parent.glob("*.so")) == [library]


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
        toolchain.build("a broken design", [source], ["verilator", "--cc", source.name], "")
