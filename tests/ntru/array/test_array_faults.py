"""A fault amid a batch gives a clear error, leaves nothing in memory, and spoils no later call."""

import sys

import pytest

import pynq_ntru as ntru
from pynq_ntru.drivers import ip
from pynq_ntru.hardware.registers import OFFSETS
from pynq_ntru.native import ffi
from pynq_ntru.native.caller import Caller
from pynq_ntru.ntru.array_packets import ENGINES
from pynq_ntru.ntru.batches import Encryption
from tests.common import keys_for
from tests.hdl.hosts import CONTROL
from tests.ntru.array.bundles import (
    CIPHERTEXTS,
    KEYS,
    MESSAGES,
    anything_left,
    caches,
    decrypt,
    encrypt,
    in_rounds,
)
from tests.ntru.sves import packets
from tests.stock import SeededRng

each_way = pytest.mark.parametrize("operation", [encrypt, decrypt])


@pytest.fixture
def fpga(fpga):
    ntru.decrypt(CIPHERTEXTS[0], KEYS, overlay=fpga)  # loads the key
    return fpga


def during_the_first_sync(fpga, monkeypatch, act):
    """The second bundle is then in the fabric."""
    cache = caches(fpga)[0]
    invalidate = cache.invalidate

    def act_once():
        monkeypatch.undo()
        act()
        invalidate()

    monkeypatch.setattr(cache, "invalidate", act_once)


@each_way
def test_a_flipped_response_bit_is_never_a_result(fpga, operation):
    sizes = {encrypt: packets.packed_words, decrypt: packets.message_words}
    record = sizes[operation](KEYS.params.n) + 1
    response = ENGINES * record + 2
    for word, bit in (2, 5), (record - 1, 0), (response - 2, 9), (2 * response - 1, 0):
        ntru.decrypt(CIPHERTEXTS[0], KEYS, overlay=fpga)
        fpga.device.fabric.faults.flip_result_bit = 64 * word + bit
        with pytest.raises(ntru.OverlayError, match="wrong result"):
            operation(fpga)
        assert not anything_left(fpga)
    operation(fpga)


@pytest.mark.parametrize("direction", ["read", "write"])
def test_a_bus_error_in_a_later_bundle(fpga, monkeypatch, direction):
    faults = fpga.device.fabric.faults
    during_the_first_sync(fpga, monkeypatch, lambda: setattr(faults, f"failing_{direction}s", 1))
    with pytest.raises(ntru.OverlayError, match=f"a DMA {direction} got a bus error"):
        encrypt(fpga)
    assert not anything_left(fpga)
    encrypt(fpga)


@each_way
def test_a_key_lost_to_a_reset_is_sent_again(fpga, operation):
    fpga.ntru.write(OFFSETS["CONTROL"], CONTROL["RESET"])
    while fpga.ntru.read(OFFSETS["STATUS"]):
        pass
    operation(fpga)
    assert not anything_left(fpga)


@each_way
def test_verify_catches_a_damaged_key(fpga, operation):
    belief = ffi.buffer(fpga.ntru.link)[:]
    other = keys_for(KEYS.params.name, b"another key")
    ntru.decrypt_many(CIPHERTEXTS[:1], other, overlay=fpga, errors="skip")
    ffi.buffer(fpga.ntru.link)[:] = belief
    with pytest.raises(ntru.OverlayError, match="wrong result"):
        operation(fpga, verify=True)


def test_a_source_that_raises_amid_a_batch(fpga):
    source = SeededRng(1)

    def run_dry(length):
        if source.calls == 2 * ENGINES:
            raise EOFError
        return source(length)

    with pytest.raises(EOFError):
        encrypt(fpga, rng=run_dry)
    assert not anything_left(fpga)


def test_memory_runs_out_amid_a_batch(fpga, monkeypatch):
    batch = Encryption(KEYS, MESSAGES)

    def ask_for_too_much():
        batch._made.native.size = sys.maxsize // 2

    during_the_first_sync(fpga, monkeypatch, ask_for_too_much)
    with in_rounds(fpga), fpga.engine() as engine, pytest.raises(MemoryError):
        batch.run(engine)
    assert not anything_left(fpga)
    encrypt(fpga)


@pytest.mark.parametrize(("verify", "most"), [(True, ENGINES), (False, 600)])
def test_a_batch_can_be_interrupted_between_bundles(fpga, verify, most):
    """No bundle is long enough for its wait to ask."""

    def interrupt():
        raise KeyboardInterrupt

    batch, caller = Encryption(KEYS, [b""] * 2 * (most + ENGINES)), Caller(while_waiting=interrupt)
    batch.native.caller = caller.native[0]
    with in_rounds(fpga), fpga.engine(verify) as engine, pytest.raises(KeyboardInterrupt):
        batch.run(engine)
    assert 0 < batch.native.done <= most
    assert not anything_left(fpga)


def test_closing_frees_the_cached_buffers(fpga):
    held = len(fpga.device.memory.in_use)
    fpga.close()
    freed = held - len(fpga.device.memory.in_use)
    fpga.download()
    assert freed == 4


def test_another_process_downloads_amid_a_batch(fpga, monkeypatch):
    driver = fpga.ntru
    during_the_first_sync(fpga, monkeypatch, fpga.device.fabric.reconfigure)
    with pytest.raises(ntru.OverlayReplacedError):
        encrypt(fpga)
    assert not any(buffer.bo.memory.any() for buffer in driver.cached_buffers)
    fpga.download()


@pytest.mark.long
def test_stalled_dma_amid_a_batch(monkeypatch):
    with ntru.NtruOverlay("sves-array") as fpga:
        faults = fpga.device.fabric.faults
        during_the_first_sync(fpga, monkeypatch, lambda: setattr(faults, "stall_memory", True))
        with pytest.raises(ntru.OverlayTimeoutError):
            encrypt(fpga)
        faults.stall_memory = False
        encrypt(fpga)
        assert not anything_left(fpga)

        faults.stall_memory = True
        with pytest.raises(ntru.OverlayTimeoutError):
            encrypt(fpga)
        monkeypatch.setattr(ip, "_quarantine", [])
    assert len(ip._quarantine) == 4, "the cached buffers are never reused either"
