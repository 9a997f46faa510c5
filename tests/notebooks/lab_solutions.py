"""A solution to each exercise of notebook 7. They expect its `lab`, `N` and `q` as globals."""

import numpy as np

lab = N = q = None


def multiply(a, t):
    return sum(sign * np.roll(a, power) for power, sign in enumerate(t)) % q


def to_trits(block, n):
    number, trits = int.from_bytes(block, "little"), []
    while len(trits) < n:
        number, value = divmod(number, 8)
        trits += [value // 3, value % 3]
    return np.array(trits[:n])


def hide(m, mask, rh):
    return (rh + (m + mask) % 3) % q


def is_balanced(masked, dm0):
    return all(sum(masked == trit) >= dm0 for trit in (0, 1, 2))


def encrypt(message, rng):
    while True:
        b = rng(lab.params.salt_bytes)
        m = to_trits(b + bytes([len(message)]) + message, N)
        rh = multiply(lab.h, lab.draw_r(message, b))
        mask = lab.make_mask(rh)
        if is_balanced((m + mask) % 3, lab.dm0):
            return hide(m, mask, rh)


def recover_g(h, t):
    fh = (h + 3 * multiply(h, t)) % q
    return np.where(fh > q // 2, fh - q, fh) // 3


def open_ciphertext(c, t):
    fc = (c + 3 * multiply(c, t)) % q
    return np.where(fc > q // 2, fc - q, fc) % 3


def steal(c, oracle):
    c[0] += 3  # which vanishes mod 3
    return oracle(c)


def forge(c):
    c[0] += 12  # which vanishes mod 3 for m', and mod 4 for the mask
    return c


def fewest_units(n, weight, budget):
    return next(m for m in range(1, n + 1) if -(-n // m) * weight <= budget)
