"""The multiplier's packet format: 64-bit little-endian words, each of four 16-bit lanes.

A request is a header, then the operand if LOAD is set, then the indices if MULTIPLY is set.
A response is the product, if there is one, then a trailer.
"""

from enum import IntEnum

from ..hardware import trailer

MIN_N = 2
MAX_N = 1536
Q = 2048
MODULI = (Q, 2 * Q, 4 * Q)  # by the header's MODULUS field; `sves` takes only the first
MAGIC = trailer.MAGIC

# Bit positions in the header.
HEADER_BITS = {
    "LOAD": 0,
    "MULTIPLY": 1,
    "MODULUS": 4,
    "SLOT": 8,
    "N": 16,
    "WEIGHT": 32,
    "MAGIC": 48,
}
INDEX_NEGATIVE_BIT = 15


class Refusal(IntEnum):
    """Why a request was refused."""

    NONE = trailer.Refusal.NONE
    BAD_HEADER = trailer.Refusal.BAD_HEADER
    NO_OPERAND = 2
    TOO_SHORT = trailer.Refusal.TOO_SHORT
    TOO_LONG = trailer.Refusal.TOO_LONG
    BAD_INDEX = 5
    PARTIAL_WORD = trailer.Refusal.PARTIAL_WORD
