"""Ring arithmetic by numpy, and operands to try it on."""

import numpy as np


def cyclic_product(big, ternary, q=2048):
    n = len(big)
    full = np.convolve(np.asarray(big, np.int64), np.asarray(ternary, np.int64))
    return (full[:n] + np.append(full[n:], 0)) % q


def random_operands(rng, n, weight, q=2048):
    ternary = np.zeros(n, np.int64)
    ternary[rng.choice(n, weight, replace=False)] = rng.choice([-1, 1], weight)
    return rng.integers(0, q, n), ternary


def edge_operands(rng, n, q=2048):
    """Weights 0 and N, the indices 0 and N - 1, and the largest coefficients."""
    big, dense = random_operands(rng, n, n, q)
    first, last = np.eye(n, dtype=np.int64)[[0, -1]]
    return [
        (big, 0 * dense),
        (big, first),
        (big, -last),
        (big, last - first),
        (big, dense),
        (np.full(n, q - 1), np.ones(n, np.int64)),
    ]
