"""However a process ends, its tools end and its folders go."""

import os
import signal
import subprocess
import sys
import time
from itertools import permutations
from pathlib import Path

import pytest

from pynq_ntru.flow import tools
from tests.flow.test_commands import add_programs

COMMAND = ["-m", "pynq_ntru"]
BUILD_A_SIMULATOR = (
    "from pynq_ntru.hardware.designs import DESIGNS; from pynq_ntru.sim import builder\n"
    "builder.simulator_library(DESIGNS['lite'], 8)"
)
WRITE_AS_ON_FAT = (
    "import os, time; from pynq_ntru.atomic import atomic_output; os.O_TMPFILE = os.O_DIRECTORY\n"
    "with atomic_output('temporary/out'):\n"
    "    open('pids', 'w').write(f'{os.getpid()}\\n'); time.sleep(99)"
)
SIGNAL_DURING_THE_CLEAN_UP = """
import signal, sys
from pynq_ntru.cli import listing, main
def run(_args):
    try:
        signal.raise_signal({first})
    finally:
        signal.raise_signal({second})
        print("cleaned")
listing.run = run
sys.exit(main.main(["list"]))
"""
STOPS = [signal.SIGTERM, signal.SIGHUP, signal.SIGINT]


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def runs(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def heed_signals():
    """A test run in the background may have inherited an order to ignore some."""
    for number in STOPS:
        signal.signal(number, signal.SIG_DFL)


def to_the_newest_thread(pid, number):
    """The kernel may choose any thread, and then the main one sleeps on."""
    time.sleep(1)
    os.kill(max(int(task.name) for task in Path(f"/proc/{pid}/task").iterdir()), number)


def stop_midway(arguments, *signals, send=os.kill):
    """Returns the exit status, once nothing is left."""
    Path("slow").touch()
    with subprocess.Popen([sys.executable, *arguments], preexec_fn=heed_signals) as process:
        try:
            eventually(lambda: Path("pids").exists() and Path("pids").read_text())
            assert list(Path("temporary").iterdir())
            for number in signals:
                send(process.pid, number)
            process.wait(timeout=60)
        finally:
            process.kill()
    eventually(lambda: not any(map(runs, Path("pids").read_text().split())))
    eventually(lambda: not list(Path("temporary").iterdir()))
    assert not list(Path().glob("cache/**/*.so"))
    return process.returncode


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_parallel_builds(cold_cache, number):
    assert stop_midway([*COMMAND, "prepare", "-j", "3"], number) == 128 + number


def test_parallel_builds_when_a_worker_takes_the_signal(cold_cache):
    arguments = [*COMMAND, "prepare", "-j", "3"]
    assert stop_midway(arguments, signal.SIGTERM, send=to_the_newest_thread) == 143


def test_a_bitstreams_build_under_two_signals(cold_cache, monkeypatch):
    for name in tools.PROGRAMS:
        (cold_cache / "bin" / name).symlink_to("verilator")
    Path("database/zynq7").mkdir(parents=True)
    monkeypatch.setenv("XRAY_DATABASE_DIR", str(cold_cache / "database"))
    monkeypatch.delenv(tools.TREE_VARIABLE, raising=False)
    # Two threads may take one each, so either may be handled first.
    assert stop_midway([*COMMAND, "build"], signal.SIGHUP, signal.SIGTERM) in (129, 143)


@pytest.mark.parametrize(("first", "second"), [*permutations([signal.SIGHUP, signal.SIGTERM])])
def test_a_second_signal_neither_stops_the_clean_up_nor_sets_the_status(first, second):
    code = SIGNAL_DURING_THE_CLEAN_UP.format(first=int(first), second=int(second))
    result = subprocess.run(
        [sys.executable, "-c", code], preexec_fn=heed_signals, capture_output=True, timeout=60
    )
    assert (result.returncode, result.stdout) == (128 + first, b"cleaned\n")


def test_a_fetch_of_tools_may_clean_up_after_itself(cold_cache, monkeypatch):
    fetch = "trap 'rmdir temporary/root; exit 1' TERM; mkdir temporary/root; echo $$ > pids"
    add_programs(cold_cache / "bin", ["mmdebstrap", "bwrap"], f"{fetch}; while sleep 1; do :; done")
    monkeypatch.setenv(tools.TREE_VARIABLE, str(cold_cache / "temporary/tree"))
    assert stop_midway([*COMMAND, "build", "--setup-tools"], signal.SIGTERM) == 143


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("code", [BUILD_A_SIMULATOR, WRITE_AS_ON_FAT], ids=["build", "write"])
def test_a_program_that_handles_no_signal(cold_cache, code, number):
    assert stop_midway(["-c", code], number) == -number


def test_a_finished_build_leaves_no_child(cold_cache):
    no_child = "\nimport os\ntry: os.wait()\nexcept ChildProcessError: print('none')"
    result = subprocess.check_output(
        [sys.executable, "-c", BUILD_A_SIMULATOR + no_child], timeout=60
    )
    assert (result, list(Path("temporary").iterdir())) == (b"none\n", [])
