"""The documented steps for a board, in a 32-bit ARM userland under qemu-user.

The userland is Debian 12's, with Python 3.11, and not Ubuntu 22.04's. Its pip, setuptools and venv
are the images'. apt and dpkg are real. The stand-in board is for x86-64, so no overlay is loaded.
"""

import os
import shutil

import pytest

from tests.install import recipes
from tests.install.board import Board, add_to_system, offline_lines, online_lines, run
from tools.debian_tree import DebianTree

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(os.geteuid() != 0, reason="making a Debian tree needs root"),
]

PACKAGES = ["libblas3", "liblapack3"]  # numpy finds these through links that their scripts make
UNPACKED = """
    gcc libc6-dev libffi-dev libmagic1 python3-attr python3-cffi python3-cryptography
    python3-decorator python3-dev python3-matplotlib python3-numpy python3-pandas python3-pygments
    python3-venv
"""
WITH_NO_FPGA = """\
pynq-ntru() { command pynq-ntru "$@" --help; }
pynq() { command pynq "$@" --ignore-overlays; }
"""


class Armhf:
    bits, python = 32, "/usr/bin/python3"

    def __init__(self, folder):
        self.homes = folder / "homes"
        self.homes.mkdir()
        self.tree = DebianTree.make(
            folder / "tree", "bookworm", PACKAGES, "armhf", UNPACKED.split()
        )
        local = self.tree.root / "usr/local/lib/python3.11/dist-packages"
        add_to_system(local, "3.11", recipes.PACKAGING_TOOLS)

    def shell(self, script, cwd, environment, *, network):
        command = self.tree.command(
            ["bash", "-ec", script],
            binds={self.homes: str(self.homes)},
            cwd=str(cwd),
            env={"QEMU_CPU": "cortex-a9", **environment},
            network=network,
        )
        return run(command)


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    folder = tmp_path_factory.mktemp("armhf")
    yield Armhf(folder)
    shutil.rmtree(folder)


@pytest.fixture(scope="module", params=recipes.IMAGES)
def _board(request, system):
    (system.homes / request.param).mkdir()
    # Python 3.11 cannot import the older one.
    packages = recipes.IMAGES[request.param].replace("metadata==0.1.2", "metadata==0.1.9")
    return Board(system, packages, system.homes / request.param)


@pytest.fixture
def board(_board):
    _board.flash()
    _board.type("dpkg --purge libntru-0.5")
    assert _board.type("uname -m").strip() == "armv7l"
    return _board


def test_the_readme(board):
    board.clone()
    board.type(WITH_NO_FPGA + online_lines())
    board.check_the_install()


def test_with_no_network(board, offline_file):
    board.check_the_network_can_be_cut()
    shutil.copy(offline_file, board.work)
    board.type(WITH_NO_FPGA + offline_lines(), network=False)
    board.check_the_install()
