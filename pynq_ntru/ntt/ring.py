"""The rings of polynomials mod (x^n + 1, q), and their arithmetic by definition, in numpy."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arguments import as_integer
from ..arrays import as_whole_numbers
from ..errors import ArgumentError

Coefficients = NDArray[np.int64]

SIZES = (256, 512, 1024)
MODULI = (3329, 7681, 12289)

# For each q, the numbers of points that a transform can have, with a root of twice that order.
_ROOTS = {3329: {128: 17}, 7681: {256: 62}, 12289: {256: 7**4, 512: 10968, 1024: 7}}


@dataclass(frozen=True)
class Ring:
    """A transform is the remainders mod x^d - z, for each of n / d points z. Mostly d is 1."""

    n: int
    q: int

    @property
    def points(self) -> Coefficients:
        """The odd powers of the root, in bit-reversed order."""
        count = min(self.n, max(_ROOTS[self.q]))
        root, bits = _ROOTS[self.q][count], count.bit_length() - 1
        order = (int(f"{i:0{bits}b}"[::-1], 2) for i in range(count))
        return np.array([pow(root, 2 * i + 1, self.q) for i in order], np.int64)

    def transform(self, a: Coefficients) -> Coefficients:
        """Horner's rule, at all the points at once."""
        points = self.points[:, None]
        remainders = np.zeros_like(points)
        for block in a.reshape(len(points), -1)[::-1]:
            remainders = (remainders * points + block) % self.q
        return remainders.ravel()

    def inverse_transform(self, a: Coefficients) -> Coefficients:
        """Block i is the mean of the remainders, each over its point's i-th power."""
        reciprocals = self.points[::-1, None]
        terms = a.reshape(len(reciprocals), -1) * pow(len(reciprocals), -1, self.q) % self.q
        blocks = []
        for _ in reciprocals:
            blocks.append(terms.sum(axis=0) % self.q)
            terms = terms * reciprocals % self.q
        return np.concatenate(blocks)

    def product(self, a: Coefficients, b: Coefficients) -> Coefficients:
        """The schoolbook product."""
        return np.convolve(np.concatenate([-a[1:], a]), b, "valid") % self.q

    def pointwise_product(self, a: Coefficients, b: Coefficients) -> Coefficients:
        """The transform of a product, from those of its factors."""
        points = self.points[:, None]
        left, right = a.reshape(len(points), -1), b.reshape(len(points), -1)
        total = np.zeros_like(left)
        for column in left.T[::-1]:
            times_x = np.hstack([total[:, -1:] * points, total[:, :-1]])
            total = (times_x + column[:, None] * right) % self.q
        return total.ravel()


# The driver makes the other four out of the first two.
ENGINE_RINGS = (Ring(256, 3329), Ring(256, 7681), *(Ring(n, 12289) for n in SIZES))


def _as_polynomial(values: ArrayLike, what: str, q: int) -> Coefficients:
    array = as_whole_numbers(values, what)
    if len(array) not in SIZES:
        raise ArgumentError(f"{what} has {len(array)} coefficients; n is 256, 512 or 1024")
    wide = array.astype(np.uint64 if array.dtype.kind == "u" else np.int64)
    return (wide % wide.dtype.type(q)).astype(np.int64)


def as_operands(q: int, **polynomials: ArrayLike) -> tuple[Ring, list[Coefficients]]:
    """Check a modulus and some polynomials of one length. Gives their ring, and them reduced."""
    q = as_integer(q, "q", min(MODULI), max(MODULI))
    if q not in MODULI:
        raise ArgumentError(f"q must be 3329, 7681 or 12289, not {q}")
    operands = [_as_polynomial(values, name, q) for name, values in polynomials.items()]
    if len(operands[0]) != len(operands[-1]):
        lengths = " and ".join(str(len(operand)) for operand in operands)
        raise ArgumentError(f"the operands differ in length: {lengths}")
    return Ring(len(operands[0]), q), operands
