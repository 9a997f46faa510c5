"""The documented steps for a board, typed into a likeness of each PYNQ image."""

import json
import shlex
import shutil

import pytest

from tests.common import ROOT
from tests.install import recipes
from tests.install.board import Board, add_to_system, offline_lines, online_lines
from tests.install.likeness import Likeness

# The whole self-test would first compile a simulator for every overlay. Each poll of the stand-in
# is a page fault, so this is the multiplier that needs fewest.
ONE_OVERLAY = 'pynq-ntru() { command pynq-ntru "$@" --design stream --m 64; }\n'
PYTEST = "pytest==8.3.5 pluggy==1.5.0 iniconfig==2.0.0 exceptiongroup==1.2.2 tomli==2.0.2"
# The tests that depend on the versions of Python, pynq, numpy, matplotlib and cryptography.
VERSION_TESTS = [
    "tests/board/test_cache_syncs.py",
    "tests/board/test_embedded_device.py",
    "tests/board/test_neighbours.py",
    "tests/drivers/test_overlay.py",
    "tests/sim/test_device.py",
    "tests/ntru/test_keys.py",
    "tests/rsa/test_cycles.py::test_a_whole_signature",
    "tests/study/test_plots.py",
    "-k=not compiled_design",  # the stand-in for its fabric would need the extra `hls`
]


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    return Likeness(tmp_path_factory.mktemp("system"))


@pytest.fixture(scope="module", params=recipes.IMAGES)
def _board(request, system, tmp_path_factory):
    return Board(system, recipes.IMAGES[request.param], tmp_path_factory.mktemp("board"))


@pytest.fixture
def board(_board):
    _board.flash()
    return _board


def self_tested_overlays(board):
    report = json.loads((board.work / "pynq-ntru-selftest.json").read_text())
    assert not report["simulated"]
    assert f"pynq=={report['versions']['pynq']}" in board.pynq_packages.split()
    assert {overlay["result"] for overlay in report["overlays"]} == {"passed"}
    return [(overlay["design"], overlay["m"]) for overlay in report["overlays"]]


def run_version_tests(board):
    """On the installed package: the clone's own is taken away."""
    shutil.rmtree(board.work / "pynq_ntru")
    runner = board.work / "runner"
    add_to_system(runner, "3.10", PYTEST)
    pytest_line = f"python -m pytest -q --disable-warnings {shlex.join(VERSION_TESTS)}"
    board.type(pytest_line, PYTHONPATH=str(runner))


def test_the_readme(board):
    board.clone()
    board.type(ONE_OVERLAY + online_lines(), PYTHONPATH=str(board.system.stand_in))
    board.check_the_install()
    assert self_tested_overlays(board) == [("stream", 64)]
    if board.pynq_packages == recipes.IMAGES["3.0.1"]:
        run_version_tests(board)


def test_with_no_network(board, offline_file):
    board.check_the_network_can_be_cut()
    shutil.copy(offline_file, board.work)
    lines = ONE_OVERLAY + offline_lines()
    board.type(lines, network=False, PYTHONPATH=str(board.system.stand_in))
    board.check_the_install()
    assert self_tested_overlays(board) == [("stream", 64)]


@pytest.mark.long
def test_the_readme_with_every_overlay(board):
    board.clone()
    board.type(online_lines(), PYTHONPATH=str(board.system.stand_in))
    manifest = json.loads((ROOT / "overlays/manifest.json").read_text())
    assert sorted(self_tested_overlays(board)) == sorted((b["design"], b["m"]) for b in manifest)
    run_version_tests(board)
