"""Small batches that still take several bundles, and a look at all the memory that they used."""

import numpy as np

import pynq_ntru as ntru
from pynq_ntru.ntru.array_packets import ENGINES
from pynq_ntru.ntru.known_answers import short_bundles
from tests.common import keys_for, stock_decrypt, stock_encrypt
from tests.stock import SeededRng

KEYS = keys_for("EES659EP1")
MESSAGES = [b"secret %d" % i for i in range(3 * ENGINES)]
CIPHERTEXTS = [stock_encrypt(message, KEYS, SeededRng(i)) for i, message in enumerate(MESSAGES)]


def fails_the_weight_check(salt, keys):
    """In stock libntru, for an empty message."""
    salts = [*map(SeededRng(1), [len(salt)] * 20), salt]
    stock_encrypt(b"", keys, lambda _: salts.pop())
    return len(salts) < 20


def in_rounds(fpga, keys=KEYS):
    """Each bundle is one job for each engine."""
    return short_bundles(fpga.ntru.fabric, keys.params, ENGINES)


def encrypt(fpga, **options):
    with in_rounds(fpga):
        ciphertexts = ntru.encrypt_many(MESSAGES, KEYS.public, overlay=fpga, **options)
    assert [stock_decrypt(ciphertext, KEYS) for ciphertext in ciphertexts] == MESSAGES


def decrypt(fpga, **options):
    with in_rounds(fpga):
        assert ntru.decrypt_many(CIPHERTEXTS, KEYS, overlay=fpga, **options) == MESSAGES


def caches(fpga):
    return [buffer.bo for buffer in fpga.ntru.cached_buffers]


def anything_left(fpga):
    """In the uncached buffers, in the caches, or in the memory behind them."""
    places = [
        *fpga.ntru._buffers,
        *(p for cache in caches(fpga) for p in (cache.view, cache.memory)),
    ]
    return any(np.asarray(place).any() for place in places)
