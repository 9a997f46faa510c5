"""Installed elsewhere, from each kind of source, the package is whole and the demo runs."""

import shutil
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.common import copy_tree
from tests.install.board import check_nothing_is_missing, run


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    clone = copy_tree(folder / "clone")
    identity = ["-c", "user.name=tests", "-c", "user.email=tests@example.invalid"]
    for step in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Copy"]):
        run(["git", *step], cwd=clone)
    run([sys.executable, "-m", "build", "--outdir", folder, clone], cwd=folder)
    return {
        "wheel": next(folder.glob("*.whl")),
        "sdist": next(folder.glob("*.tar.gz")),
        "git": f"git+{clone.as_uri()}",
    }


@pytest.mark.parametrize("kind", ["wheel", "sdist", "git"])
def test_installed_demo(sources, kind, tmp_path):
    home = tmp_path / "venv"
    venv.create(home, with_pip=True)
    run([home / "bin/pip", "install", "--no-deps", sources[kind]], cwd=tmp_path)
    # The dependencies are borrowed. Their own .pth files, and so the checkout, stay out of sight.
    (site,) = home.glob("lib/*/site-packages")
    borrowed = Path(sysconfig.get_path("purelib"))
    (site / "dependencies.pth").write_text(str(borrowed))
    # All but the one by which setuptools stands in for the distutils that pynqutils imports.
    shutil.copy(borrowed / "distutils-precedence.pth", site)

    where = "import pynq_ntru.paths as paths; print(paths.HDL)"
    assert run([home / "bin/python", "-c", where], cwd=tmp_path).startswith(str(site))
    assert "simulated" in run([home / "bin/pynq-ntru", "demo"], cwd=tmp_path).lower()
    assert (tmp_path / "acceleration.png").read_bytes().startswith(b"\x89PNG")

    check_nothing_is_missing(site / "pynq_ntru")
