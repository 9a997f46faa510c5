"""The `ntt` engine's packets, made in Python: for checks, and for programs of one's own."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from .packets import HEADER_BITS, INSTRUCTION_BITS, MAGIC, Operation


def header(n: int, q: int) -> int:
    """A request's first word."""
    return MAGIC << HEADER_BITS["MAGIC"] | q << HEADER_BITS["Q"] | n << HEADER_BITS["N"]


def instruction(operation: int, target: int = 0, a: int = 0, b: int = 0, c: int = 0) -> int:
    """One word."""
    fields = zip((operation, target, a, b, c), INSTRUCTION_BITS.values(), strict=True)
    return sum(value << bit for value, bit in fields)


def load(target: int, coefficients: ArrayLike) -> list[int]:
    """A LOAD, and the words that follow it."""
    return [
        instruction(Operation.LOAD, target),
        *np.array(coefficients, "<u2").view("<u8").tolist(),
    ]


def sealed(words: Sequence[int]) -> list[int]:
    """The words and their check word."""
    total = 0
    for word in (*words, 0):
        total = (total << 1 | total >> 63) % (1 << 64) ^ word
    return [*words, total]


def request(n: int, q: int, program: Iterable[int]) -> list[int]:
    """A whole request around instructions."""
    return sealed([header(n, q), *program, instruction(Operation.END)])
