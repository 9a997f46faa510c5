"""Each step of SVES in numpy and hashlib, with libntru's bit orders and counters.

It is written to be read, and is neither fast nor constant-time. docs/sves.md has it in words.
"""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from typing import TypeVar

import numpy as np

from ..libntru.parameter_sets import ParameterSet, find_params, native_params
from ..packets import Q
from ..ring import Coefficients

COEFFICIENT_BITS = Q.bit_length() - 1
_TRITS_IN_A_BYTE = 5

S = TypeVar("S", bound="Scheme")


def pack(values: Iterable[int], bits: int) -> bytes:
    """Fields of `bits` each, least significant bit first."""
    spread = np.fromiter(values, np.int64)[:, None] >> np.arange(bits) & 1
    return np.packbits(spread.astype(np.uint8), bitorder="little").tobytes()


def unpack(data: bytes, bits: int, n: int) -> Coefficients:
    """The first `n` such fields. Zeros follow the end of `data`."""
    whole = int.from_bytes(data, "little")
    return np.array([whole >> bits * place & (1 << bits) - 1 for place in range(n)], np.int64)


def centred(values: Coefficients) -> Coefficients:
    """The same values mod q, from -1023 to 1024."""
    return Q // 2 - (Q // 2 - values) % Q


def padded(message: bytes, salt: bytes) -> bytes:
    """The block, without the zeros that fill it."""
    return salt + bytes([len(message)]) + message


def to_trits(block: bytes, n: int) -> Coefficients:
    """Every three bits become two trits, the high one first."""
    return np.column_stack(np.divmod(unpack(block, 3, n // 2 + 1), 3)).ravel()[:n]


def trit_pairs(trits: Coefficients) -> Coefficients:
    """The value of each whole pair. `to_trits` never makes an 8."""
    pairs: Coefficients = 3 * trits[:-1:2] + trits[1::2]
    return pairs


def byte_trits(data: Iterable[int]) -> Iterator[int]:
    """Five trits from each byte below 3^5, the low one first."""
    usable = (byte for byte in data if byte < 3**_TRITS_IN_A_BYTE)
    return (byte // 3**place % 3 for byte in usable for place in range(_TRITS_IN_A_BYTE))


@dataclass(frozen=True)
class Scheme:
    """The steps that depend on a parameter set."""

    n: int
    d: int
    min_trits: int  # dm0
    draw_bits: int  # IEEE 1363.1's c
    index_digests: int  # how many are made before the first draw
    salt_bytes: int
    hash: str
    oid: bytes

    @classmethod
    def named(cls: type[S], name: ParameterSet | str) -> S:
        """One of the 12 sets."""
        params = find_params(name)
        native = native_params(params)
        hidden = (native.dm0, native.c, native.min_calls_r)
        return cls(params.n, params.d, *hidden, params.salt_bytes, params.hash, bytes(native.oid))

    @property
    def max_message(self) -> int:
        """The bytes that N trits hold, less the salt and the length."""
        return self.n // 2 * 3 // 8 - 1 - self.salt_bytes

    @property
    def draw_limit(self) -> int:
        """A draw from here up would favour the low indices."""
        return (1 << self.draw_bits) // self.n * self.n

    def digest(self, text: bytes) -> bytes:
        """The set's hash."""
        return hashlib.new(self.hash, text).digest()

    def seed(self, h: Coefficients, message: bytes, salt: bytes) -> bytes:
        """What r is drawn from."""
        return self.oid + message + salt + pack(h, COEFFICIENT_BITS)[: self.salt_bytes]

    def index_digest(self, seed: bytes, counter: int) -> bytes:
        """One of the digests that draws are cut from."""
        return self.digest(seed + counter.to_bytes(2, "little"))

    def index_draws(self, seed: bytes) -> Iterator[int]:
        """The digests are one little-endian number, read from the top. More go above the rest."""
        digests = (self.index_digest(seed, counter) for counter in count())
        pool, held = 0, 0
        fresh = b"".join(islice(digests, self.index_digests))
        while True:
            pool, held = pool | int.from_bytes(fresh, "little") << held, held + 8 * len(fresh)
            while held >= self.draw_bits:
                held -= self.draw_bits
                draw, pool = divmod(pool, 1 << held)
                yield draw
            fresh = next(digests)

    def blinding_indices(self, seed: bytes) -> list[int]:
        """The first 2d different indices."""
        indices = (draw % self.n for draw in self.index_draws(seed) if draw < self.draw_limit)
        found: dict[int, None] = {}
        while len(found) < 2 * self.d:
            found[next(indices)] = None
        return list(found)

    def draw_r(self, seed: bytes) -> Coefficients:
        """The blinding polynomial: -1 at the first d indices, and 1 at the rest."""
        r = np.zeros(self.n, np.int64)
        r[self.blinding_indices(seed)] = [-1] * self.d + [1] * self.d
        return r

    def mask_digest(self, text: bytes, counter: int) -> bytes:
        """One of the digests that the mask is cut from."""
        return self.digest(self.digest(text) + counter.to_bytes(2, "big"))

    def mask_bytes(self, rh: Coefficients) -> Iterator[int]:
        """Those digests end to end. They depend on r*h mod 4 alone."""
        text = pack(rh % 4, 2)
        return (byte for counter in count() for byte in self.mask_digest(text, counter))

    def make_mask(self, rh: Coefficients) -> Coefficients:
        """N trits that nobody can know without r*h."""
        return np.fromiter(byte_trits(self.mask_bytes(rh)), np.int64, self.n)

    def is_balanced(self, masked: Coefficients) -> bool:
        """The weight check: each trit occurs often enough."""
        return bool(np.bincount(masked, minlength=3).min() >= self.min_trits)
