"""The multiplier's packet format: 64-bit little-endian words, each of four 16-bit lanes.

A request is a header, then the operand if LOAD is set, then the indices if MULTIPLY is set.
A response is the product, if there is one, then a trailer.
"""

from enum import IntEnum

MIN_N = 2
MAX_N = 1536
Q = 2048
MAGIC = int.from_bytes(b"NT", "big")

# Bit positions in the header. The trailer has the same MAGIC lane, and a Refusal in its low byte.
HEADER_BITS = {"LOAD": 0, "MULTIPLY": 1, "SLOT": 8, "N": 16, "WEIGHT": 32, "MAGIC": 48}
INDEX_NEGATIVE_BIT = 15


class Refusal(IntEnum):
    """Why a request was refused."""

    NONE = 0
    BAD_HEADER = 1
    NO_OPERAND = 2
    TOO_SHORT = 3
    TOO_LONG = 4
    BAD_INDEX = 5
    PARTIAL_WORD = 6
