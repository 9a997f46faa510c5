"""The word that ends every response, whatever the engine: a magic number and a refusal."""

from enum import IntEnum

MAGIC = int.from_bytes(b"NT", "big")
MAGIC_BIT = 48  # the refusal is in the low byte


class Refusal(IntEnum):
    """Why a request was refused, in ways that any engine may. Each adds codes of its own."""

    NONE = 0
    BAD_HEADER = 1
    TOO_SHORT = 3
    TOO_LONG = 4
    PARTIAL_WORD = 6
    BAD_CHECKSUM = 18
