"""Forks, exits and signals while another thread has the fabric. None may hang."""

import os
import signal
import threading
from contextlib import contextmanager

import pytest

import pynq_ntru as ntru
from tests.common import keys_for, run_python, stock_decrypt

KEYS = keys_for()
pytestmark = pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")


def works(fpga):
    return stock_decrypt(ntru.encrypt(b"hi", KEYS.public, overlay=fpga), KEYS) == b"hi"


@contextmanager
def another_thread_in_a_call(fpga):
    inside, release = threading.Event(), threading.Event()

    def rng(length):
        inside.set()
        release.wait()
        return os.urandom(length)

    call = threading.Thread(target=lambda: ntru.encrypt(b"", KEYS.public, overlay=fpga, rng=rng))
    call.start()
    inside.wait()
    try:
        yield
    finally:
        release.set()
        call.join()


def in_a_child(check):
    if not (child := os.fork()):
        passed = False
        try:
            signal.alarm(60)
            passed = check()
        finally:
            os._exit(not passed)
    return os.waitpid(child, 0)[1] == 0


def test_a_child_can_use_an_idle_overlay():
    with ntru.NtruOverlay() as fpga:
        assert in_a_child(lambda: works(fpga))
        assert not in_a_child(lambda: False)


@pytest.mark.parametrize("design", ["stream", "sves"])
def test_no_salt_is_used_twice_even_across_a_fork(design):
    def encrypt():
        return ntru.encrypt(b"same", KEYS.public, overlay=fpga)

    reading, writing = os.pipe()
    with ntru.NtruOverlay(design) as fpga:
        made = [encrypt() for _ in range(3)]
        assert in_a_child(lambda: os.write(writing, encrypt()))
        made += [os.read(reading, 4096), encrypt()]
    os.close(reading)
    os.close(writing)
    assert len(set(made)) == 5
    assert {stock_decrypt(ciphertext, KEYS) for ciphertext in made} == {b"same"}


def test_a_child_forked_during_a_call_says_why_and_can_load_again():
    def check():
        with pytest.raises(ntru.OverlayError, match=r"forked while another thread.*download\(\)"):
            works(fpga)
        fpga.download()
        return works(fpga)

    with ntru.NtruOverlay() as fpga:
        with another_thread_in_a_call(fpga):
            assert in_a_child(check)
        assert works(fpga)


@pytest.mark.parametrize("use", [works, ntru.NtruOverlay.close])
def test_ctrl_c_ends_the_wait_for_another_thread(use):
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    with ntru.NtruOverlay() as fpga:
        with another_thread_in_a_call(fpga), pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.1)
            use(fpga)
        signal.signal(signal.SIGALRM, previous)
        assert works(fpga)


DAEMON = """
import atexit, os, threading, time
atexit.register(lambda: print(len(started), fpga._driver.fabric.open))  # it runs after ours
import pynq_ntru as ntru
from pynq_ntru.drivers import lifetime
lifetime.EXIT_PATIENCE_S = {patience}
fpga, keys, started = ntru.NtruOverlay(), ntru.generate_keypair(), []

def rng(length):
    started.append(time.sleep({sleep}) if started else None)
    return os.urandom(length)

work = lambda: ntru.encrypt_many([b"x"] * 100_000, keys.public, overlay=fpga, rng=rng)
threading.Thread(target=work, daemon=True).start()
while not started:
    time.sleep(0.01)
"""


def test_exit_stops_a_daemons_batch_and_wipes():
    result = run_python(DAEMON.format(patience=120, sleep=0))
    messages, still_open = result.stdout.split()
    assert (result.returncode, result.stderr, still_open) == (0, "", "False")
    assert int(messages) < 10_000


def test_exit_gives_up_on_a_daemon_that_is_stuck():
    result = run_python(DAEMON.format(patience=0.2, sleep=1000))
    assert (result.returncode, result.stderr) == (0, "")
