"""SVES step by step, on hashlib and numpy: for testing one module, or forging one defect.

test_model.py holds it to stock libntru.
"""

import hashlib
from dataclasses import dataclass
from itertools import count, islice

import numpy as np

from pynq_ntru.ntru.libntru.parameter_sets import native_params
from tests.reference import cyclic_product


@dataclass(frozen=True)
class Scheme:
    n: int
    d: int
    min_trits: int
    draw_bits: int
    index_digests: int
    salt_bytes: int
    hash: str
    oid: bytes

    @classmethod
    def named(cls, name):
        p = native_params(name)
        algorithm = "sha1" if p.digest_bytes == 20 else "sha256"
        return cls(p.n, p.d, p.dm0, p.c, p.min_calls_r, p.db // 8, algorithm, bytes(p.oid))

    @property
    def max_message(self):
        return self.n // 2 * 3 // 8 - 1 - self.salt_bytes

    @property
    def draw_limit(self):
        return 2**self.draw_bits // self.n * self.n

    @property
    def digest_bytes(self):
        return hashlib.new(self.hash).digest_size

    def digest(self, text):
        return hashlib.new(self.hash, text).digest()

    def index_digest(self, seed, counter):
        return self.digest(seed + counter.to_bytes(2, "little"))

    def mask_digest(self, text, counter):
        return self.digest(self.digest(text) + counter.to_bytes(2, "big"))

    def draws(self, seed):
        """Each draw, with the number of digest bytes that it and those before it take."""
        size = 8 * self.digest_bytes
        digests = b"".join(self.index_digest(seed, i) for i in range(self.index_digests))
        pool, held, made = int.from_bytes(digests, "little"), 8 * len(digests), self.index_digests
        for number in count(1):
            if held < self.draw_bits:
                pool |= int.from_bytes(self.index_digest(seed, made), "little") << held
                held, made = held + size, made + 1
            held -= self.draw_bits
            draw, pool = divmod(pool, 1 << held)
            yield draw, -(-number * self.draw_bits // 8)

    def indices(self, seed):
        """The blinding polynomial's indices, the negative half first, and the bytes used."""
        found = {}
        for draw, used in self.draws(seed):
            if draw < self.draw_limit:
                found[draw % self.n] = None
            if len(found) == 2 * self.d:
                return list(found), used
        raise AssertionError

    def mask(self, blinding):
        """The mask's trits, and the digest bytes used when they are made four at a time."""
        text, trits = pack(blinding % 4, 2), []
        stream = (byte for counter in count() for byte in self.mask_digest(text, counter))
        for used, byte in enumerate(stream, 1):
            trits += byte_trits([byte])
            if len(trits) >= -(-self.n // 4) * 4:
                return np.array(trits[: self.n]), used
        raise AssertionError

    def seed(self, h, message, salt):
        return self.oid + message + salt + pack(h, 11)[: self.salt_bytes]

    def blinding(self, h, seed):
        r = np.zeros(self.n, np.int64)
        r[self.indices(seed)[0]] = [-1] * self.d + [1] * self.d
        return cyclic_product(h, r)

    def seal(self, blinding, trits):
        """The ciphertext that hides `trits`, and whether it passes the weight check."""
        masked = (trits + self.mask(blinding)[0]) % 3
        balanced = np.bincount(masked, minlength=3).min() >= self.min_trits
        return pack((blinding + masked) % 2048, 11), balanced

    def attempt(self, h, message, salt):
        trits = to_trits(padded(message, salt), self.n)
        return self.seal(self.blinding(h, self.seed(h, message, salt)), trits)


def padded(message, salt):
    return salt + bytes([len(message)]) + message


def pack(values, bits):
    spread = np.asarray(values, np.int64)[:, None] >> np.arange(bits) & 1
    return np.packbits(spread.astype(np.uint8), bitorder="little").tobytes()


def unpack(data, bits, n):
    whole = int.from_bytes(data, "little")
    return np.array([whole >> bits * i & (1 << bits) - 1 for i in range(n)])


def byte_trits(data):
    return [byte // 3**place % 3 for byte in data if byte < 243 for place in range(5)]


def to_trits(block, n):
    pairs = (divmod(value, 3) for value in unpack(block, 3, n // 2 + 1))
    return np.array(list(islice((trit for pair in pairs for trit in pair), n)))


def public_polynomial(keys):
    return unpack(keys.public.to_bytes()[4:], 11, keys.public.params.n)
