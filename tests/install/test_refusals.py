"""Where an install cannot work, it stops before it changes anything, and says what to do."""

import os
import subprocess
import sys
import venv
import zipfile

import pytest

from tests.common import ROOT, copy_tree
from tools.offline.gather import check_fits_the_images


def refusal(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode != 0
    assert "Traceback" not in result.stderr
    return result.stdout + result.stderr


def after(pretence, program):
    """A command that runs `program` on a machine that `pretence` has disguised."""
    run = f"runpy.run_path({str(program)!r}, run_name='__main__')"
    return sys.executable, "-c", f"import os, runpy, sys, sysconfig; {pretence}; {run}"


@pytest.mark.parametrize(
    ("pretence", "advice"),
    [
        ("sys.platform = 'win32'", "WSL"),
        ("sys.platform = 'darwin'", "container"),
        ("sys.version_info = (3, 8, 10)", "image 3.0.1 or later"),
        ("sys.version_info = (3, 99, 0)", "uv python install"),
        ("sysconfig.get_path = lambda _: '/nonexistent'", "python3-dev"),
    ],
)
def test_a_machine_that_cannot_work(pretence, advice):
    assert advice in refusal(*after(f"import setuptools; {pretence}", "setup.py"), cwd=ROOT)


def test_pip_shows_the_refusal_before_it_fetches_a_requirement(tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--target", tmp_path / "target"]
    said = refusal(*pip, copy_tree(tmp_path / "clone"), env={**os.environ, "CC": "no-such-cc"})
    assert "needs a C compiler (no-such-cc)" in said
    assert "Collecting" not in said


def test_the_offline_file_under_another_python(offline_file, tmp_path):
    venv.create(tmp_path)
    assert "pynq_venv.sh" in refusal(tmp_path / "bin/python", offline_file)


def test_the_offline_file_without_root(offline_file):
    assert "needs root" in refusal(*after("os.geteuid = lambda: 1000", offline_file))


def test_a_damaged_offline_file(offline_file, tmp_path):
    with zipfile.ZipFile(offline_file) as packed:
        libntru = packed.read("libntru_armhf.deb")
    damaged = tmp_path / offline_file.name
    damaged.write_bytes(offline_file.read_bytes().replace(libntru, libntru[::-1]))
    # Were the damage missed, there would be no pip to install into this machine's Python with.
    pretence = "os.geteuid = lambda: 0; sys.executable = 'false'"
    assert "Copy it to the board again" in refusal(*after(pretence, damaged))


@pytest.mark.parametrize("depends", ["libc6 (>= 2.36)", "libc6 (>= 2.4), libssl3t64"])
def test_a_libntru_too_new_for_the_images(depends, tmp_path):
    (tmp_path / "tree/DEBIAN").mkdir(parents=True)
    fields = "Package: libntru-0.5\nVersion: 1\nArchitecture: armhf\nDescription: a sample\n"
    (tmp_path / "tree/DEBIAN/control").write_text(f"{fields}Depends: {depends}\n")
    subprocess.run(["dpkg-deb", "--build", "tree", "new.deb"], cwd=tmp_path, check=True)
    with pytest.raises(SystemExit, match="a PYNQ image may not have"):
        check_fits_the_images(tmp_path / "new.deb")
