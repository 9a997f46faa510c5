"""The arithmetic as the schemes define it, with nothing of the package's own."""

from functools import cache

import numpy as np

# (q, n): the root, and how many points its odd powers give.
ROOTS = {
    **{(3329, n): (17, 128) for n in (256, 512, 1024)},
    **{(7681, n): (62, 256) for n in (256, 512, 1024)},
    (12289, 256): (2401, 256),
    (12289, 512): (10968, 512),
    (12289, 1024): (7, 1024),
}


@cache
def _powers(q, n):
    root, count = ROOTS[q, n]
    assert pow(root, count, q) == q - 1
    exponents = np.zeros(1, int)
    while len(exponents) < count:  # bit-reversed
        exponents = np.concatenate([2 * exponents, 2 * exponents + 1])
    table = np.array([pow(root, e, q) for e in range(2 * count)])
    return table[np.outer(2 * exponents + 1, np.arange(count)) % (2 * count)]


def transform(a, q):
    powers = _powers(q, len(a))
    return (powers @ np.reshape(a, (len(powers), -1))).ravel() % q


def product(a, b, q):
    whole = np.append(np.convolve(a, b), 0)
    return (whole[: len(a)] - whole[len(a) :]) % q


def packed(values, bits):
    text = "".join(f"{value % (1 << bits):0{bits}b}" for value in reversed(values.tolist()))
    return np.frombuffer(int(text, 2).to_bytes(len(text) // 8, "little"), "<u8").tolist()


def compressed(values, bits, q):
    return np.floor(values * 2.0**bits / q + 0.5).astype(int)
