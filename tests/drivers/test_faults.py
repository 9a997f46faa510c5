"""After each fault the caller has the right result or a clear error, and the next call works.

However a call ends, nothing of it stays in the packet buffers.
"""

import os
import signal
import threading
from contextlib import contextmanager

import numpy as np
import pytest

import pynq_ntru as ntru
from pynq_ntru.drivers import ip
from pynq_ntru.native import ffi
from pynq_ntru.ntru import scheme
from pynq_ntru.ntru.batches import Decryption
from pynq_ntru.sim.host import SimulatedHost
from tests.common import DESIGNS, flip, keys_for, stock_decrypt, stock_encrypt
from tests.drivers.transfers import transfer_starts
from tests.stock import SeededRng

ARRAY = pytest.param("sves-array", marks=pytest.mark.long)  # tests/ntru/array/ has its quick tests
COMPILED = pytest.param("stream-hls", marks=pytest.mark.long)
WITH_DMA = ["stream", "sves", ARRAY, COMPILED]
EVERY_DESIGN = [*DESIGNS, ARRAY, COMPILED]
KEYS = keys_for("EES401EP1")
CIPHERTEXT = stock_encrypt(b"fault", KEYS, SeededRng(1))
CALLS = {
    "encrypt": (
        lambda fpga: ntru.encrypt(b"fault", KEYS.public, overlay=fpga, rng=SeededRng(1)),
        CIPHERTEXT,
    ),
    "decrypt": (lambda fpga: ntru.decrypt(CIPHERTEXT, KEYS, overlay=fpga), b"fault"),
    "multiply": (
        lambda fpga: list(fpga.multiply([1, 2, 3, 4, 5], [0, 1, 0, 0, 0])),
        [5, 1, 2, 3, 4],
    ),
}


def assert_buffers_are_blank(fpga):
    assert [buffer.any() for buffer in fpga._driver._buffers] == [False] * 2
    assert not any(each.any() or each.bo.memory.any() for each in fpga._driver.cached_buffers)


def assert_all_work(fpga):
    for call, expected in CALLS.values():
        assert call(fpga) == expected
        assert_buffers_are_blank(fpga)


@contextmanager
def fails(fpga, kind, match=None):
    with pytest.raises(kind, match=match):
        yield
    if fpga is not None:
        assert_buffers_are_blank(fpga)


@pytest.mark.parametrize("design", ["stream", pytest.param("sves", marks=pytest.mark.long), ARRAY])
def test_stalled_dma(design):
    with ntru.NtruOverlay(design) as fpga:
        fpga.device.fabric.faults.stall_memory = True
        for name in ("encrypt", "decrypt"):
            with fails(fpga, ntru.OverlayTimeoutError, "could not be reset"):
                CALLS[name][0](fpga)
        fpga.device.fabric.faults.stall_memory = False
        assert_all_work(fpga)


@pytest.mark.parametrize("design", WITH_DMA)
def test_no_transfer_lasts_five_milliseconds(design):
    with ntru.NtruOverlay(design, clock_mhz=100) as fpga, transfer_starts(fpga) as starts:
        engines = fpga.ntru.design.engines
        made = ntru.encrypt_many([b""] * 160 * engines, KEYS.public, overlay=fpga)
        assert fpga.last_cycles > 500_000
        ntru.decrypt_many(made[: 70 * engines], KEYS, overlay=fpga)
        assert fpga.last_cycles > 500_000
    assert len(starts) > 2 and max(np.diff(starts)) < 500_000


def test_buffers_of_a_stuck_dma_are_never_reused(monkeypatch):
    monkeypatch.setattr(ip, "_quarantine", [])
    with ntru.NtruOverlay("stream") as fpga:
        fpga.device.fabric.faults.stall_memory = True
        with pytest.raises(ntru.OverlayTimeoutError):
            fpga.multiply([1, 2], [1, 0])
    assert len(fpga.device.memory.in_use) == 2


@pytest.mark.parametrize("direction", ["read", "write"])
@pytest.mark.parametrize("design", WITH_DMA)
def test_bus_error(design, direction):
    with ntru.NtruOverlay(design) as fpga:
        for call, _ in CALLS.values():
            setattr(fpga.device.fabric.faults, f"failing_{direction}s", 1)
            with fails(fpga, ntru.OverlayError, f"was reset:.* a DMA {direction} got a bus error"):
                call(fpga)
            assert_all_work(fpga)


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("design", EVERY_DESIGN)
def test_flipped_result_bit(design, name):
    call, expected = CALLS[name]
    with ntru.NtruOverlay(design) as fpga:
        faults, caught = fpga.device.fabric.faults, 0
        for bit in [*range(0, 192, 5), *range(192, 13000, 331)]:
            call(fpga)
            faults.flip_result_bit = bit
            try:
                assert call(fpga) == expected
            except ntru.OverlayError:
                caught += 1
            faults.flip_result_bit = -1
            assert_buffers_are_blank(fpga)
        assert caught >= 25
        assert_all_work(fpga)


def test_a_flipped_trailer_leaves_no_plaintext_behind():
    message_words, record_end_and_check = 10, 2
    with ntru.NtruOverlay("sves") as fpga:
        assert_all_work(fpga)
        fpga.device.fabric.faults.flip_result_bit = 64 * (message_words + record_end_and_check) + 50
        with fails(fpga, ntru.OverlayError, "wrong result"):
            ntru.decrypt(CIPHERTEXT, KEYS, overlay=fpga)


@pytest.mark.parametrize("design", EVERY_DESIGN)
def test_a_refusal_and_a_failing_rng_leave_nothing_behind(design):
    with ntru.NtruOverlay(design) as fpga:
        with fails(fpga, ntru.DecryptionError):
            ntru.decrypt_many([CIPHERTEXT, flip(CIPHERTEXT, 0)], KEYS, overlay=fpga)
        salts = list(map(SeededRng(1), [KEYS.params.salt_bytes] * 50))
        with fails(fpga, IndexError):
            ntru.encrypt_many(
                [b"secret"] * 60, KEYS.public, overlay=fpga, rng=lambda _: salts.pop()
            )


def damage_loaded_key(fpga):
    """Put another key in the fabric behind the driver's back: a fault that no checksum sees."""
    driver = fpga.ntru
    ntru.encrypt(b"", KEYS.public, overlay=fpga)
    belief = ffi.buffer(driver.link)[:]
    ntru.encrypt(b"", keys_for("EES401EP1", b"other").public, overlay=fpga)
    ffi.buffer(driver.link)[:] = belief


@pytest.mark.parametrize("design", EVERY_DESIGN)
def test_verify_catches_a_damaged_key(design):
    with ntru.NtruOverlay(design) as fpga:
        damage_loaded_key(fpga)
        assert stock_decrypt(ntru.encrypt(b"x", KEYS.public, overlay=fpga), KEYS) is None
        with fails(fpga, ntru.OverlayError, "wrong result"):
            ntru.encrypt(b"x", KEYS.public, overlay=fpga, verify=True)
        assert_all_work(fpga)


def test_overclocking_verifies_unasked():
    with ntru.NtruOverlay("stream", clock_mhz=250, overclock=True) as fpga:
        for name in ("encrypt", "decrypt"):
            damage_loaded_key(fpga)
            with fails(fpga, ntru.OverlayError, "wrong result"):
                CALLS[name][0](fpga)
        assert_all_work(fpga)


def test_fault_while_loading_fails_the_known_answer(monkeypatch):
    connect = SimulatedHost.connect

    def connect_to_a_faulty_fabric(host, *arguments):
        host.device.fabric.faults.flip_result_bit = 70
        return connect(host, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(SimulatedHost, "connect", connect_to_a_faulty_fabric)
        with pytest.raises(ntru.OverlayError, match="failed its known-answer check"):
            ntru.NtruOverlay()
    assert_all_work(ntru.NtruOverlay())


@pytest.mark.parametrize("design", ["software", *EVERY_DESIGN])
def test_ctrl_c_in_a_batch(design):
    fpga = None if design == "software" else ntru.NtruOverlay(design)
    keys = keys_for("EES1499EP1")
    count = 20000
    ciphertexts = [ntru.encrypt(b"", keys.public)] * count
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    batch = Decryption(keys, ciphertexts)
    try:
        with fails(fpga, KeyboardInterrupt):
            timer.start()
            batch.run(scheme._engine(fpga, verify=False))
    finally:
        timer.join()
        signal.signal(signal.SIGINT, previous)
    assert batch.native.done < count, "C itself stopped, and did not just finish first"
    assert ntru.decrypt(ciphertexts[0], keys, overlay=fpga) == b""


@pytest.mark.parametrize("design", EVERY_DESIGN)
def test_another_process_downloads(design):
    with ntru.NtruOverlay(design) as fpga:

        def download_now(length):
            fpga.device.fabric.reconfigure()
            return bytes(length)

        with fails(fpga, ntru.OverlayReplacedError):
            ntru.encrypt(b"", KEYS.public, overlay=fpga, rng=download_now)
        writes = fpga.device.fabric.traffic.register_writes
        with fails(fpga, ntru.OverlayReplacedError):
            fpga.multiply(np.ones(4), np.ones(4))
        fpga.close()
        assert fpga.device.fabric.traffic.register_writes == writes, "it is not ours to write to"
        fpga.download()
        assert_all_work(fpga)


def test_a_wrong_result_after_a_download_is_blamed_on_the_download():
    with ntru.NtruOverlay("stream") as fpga:

        def download_another_design(length):
            fpga.device.fabric.reconfigure()
            fpga.device.fabric.faults.flip_result_bit = 0
            return bytes(length)

        with fails(fpga, ntru.OverlayReplacedError):
            ntru.encrypt(b"", KEYS.public, overlay=fpga, rng=download_another_design)
