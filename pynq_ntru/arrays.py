"""Checks on the arrays that a caller passes: not in `arguments`, as numpy is slow to import."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import ArgumentError, ArgumentTypeError


def as_whole_numbers(values: ArrayLike, what: str) -> NDArray[np.generic]:
    """A flat array of them. np.zeros gives floats, so whole floats count."""
    problem = f"{what} must be a flat array of whole numbers, of up to 64 bits"
    try:
        array = np.asarray(values)
    except (TypeError, ValueError):
        raise ArgumentTypeError(problem) from None
    if array.ndim != 1 or array.dtype.kind not in "biuf":
        raise ArgumentTypeError(problem)
    if array.dtype.kind == "f":
        array = array.astype(np.float64)
        if not ((array == array.round()) & (abs(array) < 2.0**53)).all():
            raise ArgumentError(problem)
    return array
