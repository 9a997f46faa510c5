"""The `ntt` engine's packet format: 64-bit little-endian words. docs/ntt.md draws it.

A request is a header, instructions of which the last is END, and a check word. A response is the
polynomials that were stored, a check word and the trailer.
"""

from enum import IntEnum

MAGIC = int.from_bytes(b"PR", "big")

# Bit positions of the header's 16-bit fields, and of an instruction's bytes.
HEADER_BITS = {"N": 0, "Q": 16, "MAGIC": 48}
INSTRUCTION_BITS = {"OPERATION": 0, "TARGET": 8, "A": 16, "B": 24, "C": 32}

SIZES = {
    "MIN_N": 256,
    "MAX_N": 1024,
    "PLACES": 8192,  # coefficients in all slots together
    "SCRATCH_SLOT": 31,  # which a product of pairs needs for itself
    "MAX_PACK_BITS": 14,
    "MAX_COMPRESS_BITS": 11,
}


class Operation(IntEnum):
    """What an instruction does. The fields that it does not name are zero."""

    END = 0
    LOAD = 1  # TARGET = the n/4 words that follow
    STORE = 2  # A joins the response
    FORWARD = 3  # TARGET = the transform of A
    INVERSE = 4  # TARGET = the polynomial whose transform is A
    ADD = 5  # TARGET = A + B
    SUBTRACT = 6  # TARGET = A - B
    MULTIPLY = 7  # TARGET = A B, of transforms
    MULTIPLY_ADD = 8  # TARGET = A B + C
    PACK = 9  # the low bits of A's coefficients join the response; the field B says how many
    COMPRESS = 10  # the same for round(2^B A / q). TARGET is overwritten.


class Refusal(IntEnum):
    """Why a request was refused, beyond the reasons that any engine may have."""

    BAD_INSTRUCTION = 48
    EMPTY_SLOT = 49
