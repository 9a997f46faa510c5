"""The random words of the reference's test program."""

from itertools import count

import numpy as np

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
