"""The package's readable SVES, with what tests of the RTL need besides: how much each step hashes.

It shares no code with the RTL or the C. tests/ntru/test_explain.py holds each step to libntru.
"""

import hashlib
from itertools import accumulate

from pynq_ntru.ntru.steps import sves, values
from pynq_ntru.ntru.steps.sves import pack, padded, to_trits, unpack
from tests.reference import cyclic_product

__all__ = ["Scheme", "byte_trits", "pack", "padded", "public_polynomial", "to_trits", "unpack"]


class Scheme(sves.Scheme):
    @property
    def digest_bytes(self):
        return hashlib.new(self.hash).digest_size

    def draws(self, seed):
        """Each draw, with the number of digest bytes that it and those before it take."""
        for number, draw in enumerate(self.index_draws(seed), 1):
            yield draw, -(-number * self.draw_bits // 8)

    def indices(self, seed):
        """The blinding polynomial's indices, the negative half first, and the bytes used."""
        found = self.blinding_indices(seed)
        last = range(found[-1], self.draw_limit, self.n)
        return found, next(used for draw, used in self.draws(seed) if draw in last)

    def mask(self, blinding):
        """The mask's trits, and the digest bytes used when they are made four at a time."""
        made = accumulate(len(byte_trits([byte])) for byte in self.mask_bytes(blinding))
        used = next(used for used, trits in enumerate(made, 1) if trits >= -(-self.n // 4) * 4)
        return self.make_mask(blinding), used

    def blinding(self, h, seed):
        return cyclic_product(h, self.draw_r(seed))

    def seal(self, blinding, trits):
        """The ciphertext that hides any `trits`, and whether it passes the weight check."""
        masked = (trits + self.make_mask(blinding)) % 3
        return pack((blinding + masked) % 2048, 11), self.is_balanced(masked)

    def attempt(self, h, message, salt):
        attempt = values.attempt(self, h, message, salt)
        return pack(attempt.c, 11), attempt.weight.passed


def byte_trits(data):
    return list(sves.byte_trits(data))


def public_polynomial(keys):
    return keys.public.coefficients()
