"""The `mlkem` engine's packet format: 64-bit little-endian words. docs/mlkem.md draws it.

A request is a header, its records and a check word. A response is a result for each record, a check
word and the trailer.
"""

from enum import IntEnum

from ..hardware import trailer

MAGIC = int.from_bytes(b"MK", "big")

# Bit positions in the header. The rank is the standard's k.
HEADER_BITS = {"COMMAND": 0, "RANK": 8, "RECORDS": 16, "MAGIC": 48}

RANKS = (2, 3, 4)


class Command(IntEnum):
    """What a request asks for."""

    LOAD_PUBLIC = 0
    LOAD_PRIVATE = 1
    GENERATE = 2
    ENCAPSULATE = 3
    DECAPSULATE = 4


class Refusal(IntEnum):
    """Why a request was refused, beyond any engine's reasons. A bad ciphertext is not one."""

    NO_KEY = 16
    BAD_CHECKSUM = trailer.Refusal.BAD_CHECKSUM
