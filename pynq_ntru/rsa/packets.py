"""The `rsa` engine's packet format: 64-bit little-endian words. docs/rsa.md draws it.

A request is a header, a list of operations and a check word. A number travels one limb of M bits
to a word, the lowest first.
"""

from enum import IntEnum

MAGIC = int.from_bytes(b"RS", "big")
MAX_BITS = 2048  # of a modulus
REGISTERS = 48

# A multiplication makes limbs + 2 passes, and then rests.
MIN_PASS_CYCLES = 13
REST_CYCLES = 7

# Bit positions in the header, and in an operation.
HEADER_BITS = {"LIMBS": 16, "OPERATIONS": 32, "MAGIC": 48}
OPERATION_BITS = {"CODE": 0, "TARGET": 8, "A": 16, "B": 24, "MODULUS": 32}


class Operation(IntEnum):
    """What a word of the list asks for. Zero is none, so a packet cut short soon stops."""

    LOAD = 1
    STORE = 2
    MULTIPLY = 3


class Refusal(IntEnum):
    """Why a request was refused, beyond the reasons that every engine has."""

    NO_OPERAND = 2
    BAD_OPERATION = 32
