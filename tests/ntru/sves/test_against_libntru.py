"""Byte for byte libntru's results, through the public API."""

import random

import pytest

import pynq_ntru as ntru
from pynq_ntru.hardware.registers import OFFSETS
from tests.common import keys_for, loaded, stock_decrypt, stock_encrypt
from tests.ntru.sves.model import Scheme, public_polynomial
from tests.stock import SeededRng

# With the shared EES449EP1 key and this message, index generation runs out of bits.
REFILL_MESSAGE, REFILL_SALT = b"refill", (12160).to_bytes(16, "little")


def check_both_ways(fpga, keys, messages, seed=1):
    """Returns the number of attempts."""
    ours, theirs = SeededRng(seed), SeededRng(seed)
    expected = [stock_encrypt(message, keys, theirs) for message in messages]
    assert ntru.encrypt_many(messages, keys.public, overlay=fpga, rng=ours) == expected
    assert ours.calls == theirs.calls
    assert ntru.decrypt_many(expected, keys, overlay=fpga) == messages
    return ours.calls


def test_every_hash_block_boundary(fpga, params):
    """The padding spills at 54 bytes into a block, the counter at 63, the seed itself at 64."""
    fixed = 3 + 2 * params.salt_bytes
    lengths = [
        length
        for length in range(params.max_message_bytes + 1)
        if length in (0, params.max_message_bytes) or (fixed + length) % 64 in (53, 54, 62, 63, 0)
    ]
    check_both_ways(fpga, keys_for(params.name), list(map(random.Random(1).randbytes, lengths)))


def test_the_small_overlay(params):
    messages = [b"", b"\xff" * params.max_message_bytes]
    check_both_ways(loaded("sves", 16), keys_for(params.name), messages)


def test_a_retry_takes_the_next_salt_inside_a_batch(fpga):
    messages = [bytes([i]) * i for i in range(60)]
    assert check_both_ways(fpga, keys_for("EES449EP1"), messages) >= len(messages) + 4


def test_a_batch_with_kernel_randomness_is_one_transfer(fpga):
    keys, messages = keys_for("EES449EP1"), [bytes([i]) for i in range(12)]
    ntru.encrypt(b"", keys.public, overlay=fpga)
    ciphertexts = ntru.encrypt_many(messages, keys.public, overlay=fpga, verify=True)
    assert fpga.last_cycles == fpga.ntru.read(OFFSETS["CYCLES"])
    assert [stock_decrypt(ciphertext, keys) for ciphertext in ciphertexts] == messages


def test_a_batch_longer_than_the_salt_pool():
    messages = [i.to_bytes(2, "big") for i in range(260)]
    keys, fpga = keys_for("EES659EP1"), loaded("sves", 16)
    ciphertexts = ntru.encrypt_many(messages, keys.public, overlay=fpga)
    assert [stock_decrypt(ciphertext, keys) for ciphertext in ciphertexts] == messages


def test_the_index_refill(each_fpga):
    scheme, keys = Scheme.named("EES449EP1"), keys_for("EES449EP1")
    seed = scheme.seed(public_polynomial(keys), REFILL_MESSAGE, REFILL_SALT)
    assert scheme.indices(seed)[1] > scheme.index_digests * scheme.digest_bytes

    expected = stock_encrypt(REFILL_MESSAGE, keys, lambda _: REFILL_SALT)
    ours = ntru.encrypt(REFILL_MESSAGE, keys.public, overlay=each_fpga, rng=lambda _: REFILL_SALT)
    assert ours == expected
    assert ntru.decrypt(expected, keys, overlay=each_fpga) == REFILL_MESSAGE


def test_keys_of_two_sets_with_one_n_alternate(fpga):
    for name in "EES1087EP1", "EES1087EP2", "EES1087EP1":
        check_both_ways(fpga, keys_for(name), [b"which set?"])


@pytest.mark.long
def test_a_thousand_messages(each_fpga, params):
    source = random.Random(params.name)
    for part in range(4):
        lengths = [(250 * part + i) % (params.max_message_bytes + 1) for i in range(250)]
        keys = keys_for(params.name, seed=bytes([part]) * 32)
        check_both_ways(each_fpga, keys, list(map(source.randbytes, lengths)), seed=part)
