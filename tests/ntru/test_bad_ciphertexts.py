"""Whatever is wrong with a ciphertext, every path refuses it, and in the same words."""

import os
import random

import pytest

import pynq_ntru as ntru
from tests.common import flip, keys_for, loaded, stock_decrypt, stock_encrypt
from tests.ntru.forgery import forge, shift_coefficient
from tests.stock import SeededRng


def assert_refused(ciphertext, keys, overlay):
    with pytest.raises(ntru.DecryptionError) as refusal:
        ntru.decrypt(ciphertext, keys, overlay=overlay)
    assert refusal.value.args == ("the ciphertext is not valid for this key",)


def test_the_forger_can_be_honest(params):
    keys = keys_for(params.name)
    assert stock_decrypt(forge(keys.public, b"honest"), keys) == b"honest"


@pytest.mark.parametrize("name", ["EES401EP1", "EES887EP1"])
def test_each_check_alone(overlay, name):
    keys = keys_for(name)
    longest, salt = keys.params.max_message_bytes, keys.params.salt_bytes
    # The pair (2, 2) counts as 8, whose low three bits are those of the zeros that it replaces.
    pair = 2 * (8 * (salt + 9) // 3 // 8 * 8 + 7)
    forgeries = [
        forge(keys.public, bytes(longest), length=longest + 1),
        forge(keys.public, b"abc", padding=b"\x01"),
        forge(keys.public, b"abc", padding=bytes(longest - 4) + b"\x80"),
        forge(keys.public, bytes(20), trits={pair: 2, pair + 1: 2}),
        forge(keys.public, b"abc", hashed=b"abd"),
    ]
    if name == "EES401EP1":
        forgeries.append(forge(keys.public, b"abc", balanced=False))
    for ciphertext in forgeries:
        assert stock_decrypt(ciphertext, keys) is None
        assert_refused(ciphertext, keys, overlay)


@pytest.mark.parametrize("name", ["EES401EP1", "EES887EP1"])
def test_the_comparison_covers_every_lane_and_both_ends(overlay, name):
    """A step of 12 is zero mod 4 and mod 3, so mask and message stay: only r * h shows it."""
    keys = keys_for(name)
    ciphertext = stock_encrypt(b"lanes", keys, SeededRng(1))
    for place in range(-4, 4):
        altered = shift_coefficient(ciphertext, keys.params, place, 12)
        assert stock_decrypt(altered, keys) is None
        assert_refused(altered, keys, overlay)


def test_unused_bits_that_libntru_ignores(overlay, params):
    keys = keys_for(params.name)
    ciphertext = stock_encrypt(b"tail", keys, SeededRng(1))
    for bit in range(11 * params.n, 8 * len(ciphertext)):
        assert stock_decrypt(flip(ciphertext, bit), keys) == b"tail"
        assert_refused(flip(ciphertext, bit), keys, overlay)


def test_last_coefficient_that_libntru_may_ignore(overlay, params):
    keys = keys_for(params.name)
    ciphertext = stock_encrypt(b"last", keys, SeededRng(1))
    moved = [shift_coefficient(ciphertext, params, -1, amount) for amount in (-2, -1, 1, 2)]
    fools_libntru = any(stock_decrypt(altered, keys) == b"last" for altered in moved)
    assert fools_libntru == (params.name in ("EES401EP1", "EES449EP1"))
    for altered in moved:
        assert_refused(altered, keys, overlay)


def test_noise_and_the_wrong_key(overlay):
    keys = keys_for()
    size = keys.params.ciphertext_bytes
    for_another = ntru.encrypt(b"x", keys_for(seed=b"other").public)
    for ciphertext in (bytes(size), b"\xff" * size, random.Random(1).randbytes(size), for_another):
        assert_refused(ciphertext, keys, overlay)


@pytest.mark.parametrize("size", [0, 743, 745, 1 << 20])
def test_wrong_length(overlay, size):
    with pytest.raises(ntru.DecryptionError, match=f"has {size} bytes; .* have 744"):
        ntru.decrypt(bytes(size), keys_for(), overlay=overlay)


def test_a_batch_says_which(overlay):
    keys = keys_for()
    ciphertexts = ntru.encrypt_many([b"a", b"b", b"c", b"d"], keys.public)
    for bad in (flip(ciphertexts[2], 9), b"short"):
        with pytest.raises(ntru.DecryptionError) as refusal:
            ntru.decrypt_many([*ciphertexts[:2], bad, ciphertexts[3]], keys, overlay=overlay)
        assert refusal.value.index == 2


def test_some_one_bit_changes(overlay, params):
    keys = keys_for(params.name)
    ciphertext = stock_encrypt(b"bits", keys, SeededRng(1))
    bits = range(8 * len(ciphertext))
    for bit in [0, *bits[-18:], *random.Random(params.n).sample(bits, 8)]:
        assert_refused(flip(ciphertext, bit), keys, overlay)


@pytest.mark.long
@pytest.mark.parametrize(
    ("design", "m"), [("software", None), ("lite", 16), ("stream", 64), ("sves", None)]
)
def test_every_one_bit_change(design, m, params):
    keys, overlay = keys_for(params.name), loaded(design, m)
    ciphertext = stock_encrypt(b"bits", keys, SeededRng(1))
    assert ntru.decrypt(ciphertext, keys, overlay=overlay) == b"bits"
    for bit in range(8 * len(ciphertext)):
        assert_refused(flip(ciphertext, bit), keys, overlay)


@pytest.mark.parametrize("verify", [False, True])
def test_skipping_keeps_the_rest_of_a_batch(overlay, verify):
    keys = keys_for()
    messages = [b"m" * (number % 7) for number in range(50)]
    batch = [stock_encrypt(message, keys, os.urandom) for message in messages]
    batch[0], batch[1], batch[49] = flip(batch[0], 0), b"", flip(batch[49], 99)
    batch[20], batch[21] = batch[20] + b"\0", bytes(len(batch[21]))
    expected = [None if at in (0, 1, 20, 21, 49) else each for at, each in enumerate(messages)]
    assert (
        ntru.decrypt_many(batch, keys, overlay=overlay, verify=verify, errors=" Skip") == expected
    )
    assert ntru.decrypt_many([b""], keys, overlay=overlay, errors="skip") == [None]
    with pytest.raises(ntru.ArgumentError, match=r"errors.*choose from raise, skip"):
        ntru.decrypt_many(batch, keys, overlay=overlay, errors="ignore")
