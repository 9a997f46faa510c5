"""The random words of the reference's test program, and encryption with hashlib and numpy."""

import hashlib
import struct
from itertools import count

import numpy as np

from pynq_ntru.ntru.ring import cyclic_product

QUARTERS = [(0, 4, 8, 12), (5, 9, 13, 1), (10, 14, 2, 6), (15, 3, 7, 11)]
QUARTERS += [(0, 1, 2, 3), (5, 6, 7, 4), (10, 11, 8, 9), (15, 12, 13, 14)]


def salsa20(key, nonce, blocks):
    start = np.zeros((16, blocks), np.uint32)
    start[[0, 5, 10, 15]] = np.frombuffer(b"expand 32-byte k", "<u4")[:, None]
    start[[1, 2, 3, 4, 11, 12, 13, 14]] = np.frombuffer(key, "<u4")[:, None]
    start[6], start[8] = nonce, np.arange(blocks)
    x = start.copy()
    for a, b, c, d in QUARTERS * 10:
        for target, first, second, turn in (b, a, d, 7), (c, b, a, 9), (d, c, b, 13), (a, d, c, 18):
            total = x[first] + x[second]
            x[target] ^= total << turn | total >> 32 - turn
    return (x + start).T.astype("<u4").tobytes()


class ReferenceWords:
    """An `rng`. Each nonce gives 4,096 bytes, whose last word is dropped."""

    def __init__(self, key):
        streams = (salsa20(key, nonce, 64) for nonce in count())
        self._words = (stream[8 * i : 8 * i + 8] for stream in streams for i in range(511))

    def __call__(self, length):
        assert length == 8
        return next(self._words)


def digest(poly):
    return hashlib.sha512(poly.astype("<u2").tobytes()).digest()


def chain(seed):
    while True:
        yield (seed := hashlib.sha512(seed).digest())


def blinding(n, seed):
    words, r = (
        (word for link in chain(seed) for word in struct.unpack("<8Q", link)),
        np.zeros(n, int),
    )
    for sign, fewest in (1, 116), (-1, 115):
        while (r == sign).sum() < fewest:
            word = next(words)
            for index in (word >> 10 * k & 1023 for k in range(6)):
                if index < n and not r[index]:
                    r[index] = sign
    return r


def seal(public, m, blinded_as=None):
    """The ciphertext of a padded message, with the r of another if that is given."""
    n, bits = len(m), np.unpackbits(np.frombuffer(public[1:], "u1"))
    h = bits[: 11 * n].reshape(n, 11) @ 2 ** np.arange(11)[::-1]
    r = blinding(n, digest(m if blinded_as is None else blinded_as) + digest(h))
    t = cyclic_product(3 * h, r)
    pairs = (byte >> k & 3 for link in chain(digest(t)) for byte in link for k in (0, 2, 4, 6))
    mask = np.fromiter((pair - 1 for pair in pairs if pair != 3), int, n)
    c = (t + (m + mask + 1) % 3 - 1) % 2048
    return public[:1] + np.packbits(c[:, None] >> np.arange(11)[::-1] & 1).tobytes()
