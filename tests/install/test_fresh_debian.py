"""The README's steps for a laptop, on a Debian that has nothing but apt and make."""

import os
import shutil

import pytest

from tests.common import copy_tree
from tests.install.board import documented_lines, run
from tools.debian_tree import DebianTree

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(os.geteuid() != 0, reason="making a Debian tree needs root"),
]

VERSIONS = "import sys, numpy; print(sys.version[:4], numpy.__version__[0])"


@pytest.mark.parametrize(("suite", "versions"), [("bookworm", "3.11 1"), ("trixie", "3.13 2")])
def test_the_readme(suite, versions, tmp_path):
    tree = DebianTree.make(tmp_path / suite, suite, ["make"])
    clone = copy_tree(tree.root / "root/pynq-ntru")

    def inside(*command):
        return run(tree.command(command, cwd="/root/pynq-ntru"))

    lines = documented_lines("README.md", "On a Debian or Ubuntu laptop")
    assert "make demo" in lines and "make test" in lines
    assert " passed" in inside("bash", "-ec", lines).splitlines()[-1]
    assert inside(".venv/bin/python", "-c", VERSIONS).strip() == versions
    assert (clone / "acceleration.png").read_bytes().startswith(b"\x89PNG")
    inside("make", "offline")
    assert (clone / "dist/pynq-ntru-offline.pyz").exists()
    shutil.rmtree(tree.root)
