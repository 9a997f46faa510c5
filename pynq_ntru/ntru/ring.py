"""Polynomials in Z[x] / (x^N - 1) mod q, as numpy arrays."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import as_whole_numbers
from ..errors import ArgumentError
from .packets import INDEX_NEGATIVE_BIT, MAX_N, MIN_N, Q

Coefficients = NDArray[np.int64]


def as_polynomial(values: ArrayLike, what: str) -> NDArray[np.generic]:
    """Check that `values` are the whole coefficients of one, of a length that the fabric takes."""
    array = as_whole_numbers(values, what)
    if not MIN_N <= len(array) <= MAX_N:
        raise ArgumentError(f"{what} has {len(array)} coefficients; N runs from {MIN_N} to {MAX_N}")
    return array


def as_operands(
    big: ArrayLike, ternary: ArrayLike, q: int = Q
) -> tuple[Coefficients, Coefficients]:
    """Check a multiplication's operands, and reduce the big one."""
    left, right = as_polynomial(big, "big"), as_polynomial(ternary, "ternary")
    if len(left) != len(right):
        raise ArgumentError(f"the operands differ in length: {len(left)} and {len(right)}")
    if not np.isin(right, (-1, 0, 1)).all():
        raise ArgumentError("ternary may hold only -1, 0 and 1")
    return left.astype(np.int64) % q, right.astype(np.int64)


def signed_indices(ternary: Coefficients) -> NDArray[np.uint16]:
    """A ternary polynomial as the multiplier takes it."""
    indices = np.flatnonzero(ternary)
    return np.where(ternary[indices] < 0, indices | 1 << INDEX_NEGATIVE_BIT, indices).astype("u2")


def cyclic_product(left: Coefficients, right: Coefficients, q: int = Q) -> Coefficients:
    """The product, computed on the processor."""
    product: Coefficients = np.convolve(np.concatenate([left[1:], left]), right, "valid") % q
    return product
