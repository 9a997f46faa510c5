"""Whole batches through the public API: libntru's results, in order, in constant time."""

import random

import pytest

import pynq_ntru as ntru
from pynq_ntru.hardware.registers import OFFSETS
from pynq_ntru.ntru.array_packets import ENGINES
from pynq_ntru.ntru.batches import Encryption
from tests.common import flip, keys_for, stock_decrypt, stock_encrypt
from tests.hdl.hosts import STATUS
from tests.ntru.array import bundles
from tests.ntru.array.bundles import CIPHERTEXTS, KEYS, MESSAGES, in_rounds
from tests.ntru.sves.test_against_libntru import check_both_ways
from tests.stock import SeededRng

RETRYING = keys_for("EES449EP1")  # one attempt in six fails


def test_every_set(fpga, params):
    lengths = [params.max_message_bytes, 0, 31]
    check_both_ways(fpga, keys_for(params.name), list(map(random.Random(1).randbytes, lengths)))


@pytest.mark.parametrize("count", [0, 1, 2, ENGINES + 1])
def test_counts_that_leave_engines_idle(fpga, count):
    check_both_ways(fpga, KEYS, MESSAGES[:count])


def test_a_failure_moves_every_later_salt_as_in_libntru(fpga):
    messages, ours, theirs = [bytes([i]) * i for i in range(40)], SeededRng(3), SeededRng(3)
    expected = [stock_encrypt(message, RETRYING, theirs) for message in messages]
    assert ntru.encrypt_many(messages, RETRYING.public, overlay=fpga, rng=ours) == expected
    assert ours.calls == theirs.calls >= len(messages) + 5


def test_with_the_kernels_salts_a_failed_message_keeps_its_place(fpga):
    """That none of these fails has a chance of 0.02%, and would only make the test weaker."""
    messages = [bytes([i % 8]) * (i % 8) for i in range(48)]
    with in_rounds(fpga, RETRYING):
        ciphertexts = ntru.encrypt_many(messages, RETRYING.public, overlay=fpga, verify=True)
    assert [stock_decrypt(ciphertext, RETRYING) for ciphertext in ciphertexts] == messages
    assert len(set(ciphertexts)) == len(messages), "no salt is used twice"


@pytest.mark.long
def test_a_source_that_repeats_a_failing_salt_is_given_up(fpga):
    salts = map(SeededRng(2), [16] * 100)
    salt = next(each for each in salts if bundles.fails_the_weight_check(each, RETRYING))
    with pytest.raises(ntru.ArgumentError, match="not random"):
        ntru.encrypt_many([b""] * 2, RETRYING.public, overlay=fpga, rng=lambda _: salt)


def test_the_engines_share_the_work(fpga):
    ntru.decrypt(CIPHERTEXTS[0], KEYS, overlay=fpga)
    ntru.decrypt(CIPHERTEXTS[0], KEYS, overlay=fpga)
    one = fpga.last_cycles
    ntru.decrypt_many(CIPHERTEXTS, KEYS, overlay=fpga)
    assert (one, fpga.last_cycles) == (4987, 15289), "nine take little more than three"


def seen_before_each_invalidation(fpga, monkeypatch, look):
    seen = []
    for cache in bundles.caches(fpga):

        def look_first(invalidate=cache.invalidate):
            seen.append(look())
            invalidate()

        monkeypatch.setattr(cache, "invalidate", look_first)
    return seen


def test_the_fabric_works_while_a_bundle_is_unpacked(fpga, monkeypatch):
    def is_busy():
        return bool(fpga.device.fabric.read(OFFSETS["STATUS"]) & STATUS["BUSY"])

    busy = seen_before_each_invalidation(fpga, monkeypatch, is_busy)
    bundles.encrypt(fpga)
    assert busy == [True, True, False]


def test_results_get_their_memory_a_bundle_at_a_time(fpga, monkeypatch):
    batch = Encryption(KEYS, MESSAGES)
    made = seen_before_each_invalidation(
        fpga, monkeypatch, lambda: sum(map(bool, batch.ciphertexts))
    )
    with in_rounds(fpga), fpga.engine() as engine:
        assert [stock_decrypt(each, KEYS) for each in batch.run(engine)] == MESSAGES
    assert made == [0, ENGINES, 2 * ENGINES]


def test_a_decryption_batch_takes_the_same_cycles_whatever_it_holds(fpga):
    other = keys_for(KEYS.params.name, b"another key")
    longest = stock_encrypt(bytes(KEYS.params.max_message_bytes), other, SeededRng(1))
    one_bad = [flip(CIPHERTEXTS[0], 9), *CIPHERTEXTS[1:7]]
    outcomes = []
    for keys, ciphertexts, errors in [
        (KEYS, CIPHERTEXTS[:7], "raise"),
        (KEYS, one_bad, "raise"),
        (KEYS, one_bad[::-1], "skip"),
        (other, [longest] * 7, "raise"),
        (other, CIPHERTEXTS[:7], "skip"),
    ]:
        ntru.decrypt_many(ciphertexts[:1], keys, overlay=fpga, errors="skip")  # loads the key
        try:
            with in_rounds(fpga):
                outcome = ntru.decrypt_many(ciphertexts, keys, overlay=fpga, errors=errors)
        except ntru.DecryptionError as error:
            outcome = error.index
        outcomes.append((outcome, fpga.last_cycles))

    results, cycles = zip(*outcomes, strict=True)
    longest_messages = [bytes(KEYS.params.max_message_bytes)] * 7
    assert results == (MESSAGES[:7], 0, [*MESSAGES[6:0:-1], None], longest_messages, [None] * 7)
    assert len(set(cycles)) == 1


@pytest.mark.parametrize("verify", [False, True])
def test_the_first_refusal_is_the_one_reported(fpga, verify):
    ciphertexts = [flip(each, 0) if i in (4, 5, 8) else each for i, each in enumerate(CIPHERTEXTS)]
    with in_rounds(fpga), pytest.raises(ntru.DecryptionError) as refusal:
        ntru.decrypt_many(ciphertexts, KEYS, overlay=fpga, verify=verify)
    assert refusal.value.index == 4
    assert not bundles.anything_left(fpga)


@pytest.mark.long
def test_a_thousand_messages(fpga, params):
    source, keys = random.Random(params.name), keys_for(params.name)
    messages = [source.randbytes(i % (params.max_message_bytes + 1)) for i in range(1000)]
    check_both_ways(fpga, keys, messages)
    ciphertexts = ntru.encrypt_many(messages, keys.public, overlay=fpga, verify=True)
    assert [stock_decrypt(ciphertext, keys) for ciphertext in ciphertexts] == messages
    assert not bundles.anything_left(fpga)
