"""The bits of an instruction. They are private to the engine: no packet holds one."""

from collections.abc import Mapping
from enum import IntEnum
from itertools import accumulate


class Unit(IntEnum):
    """The five parts of the engine that work side by side."""

    MOVE = 0
    DECODE = 1
    TRANSFORM = 2
    MULTIPLY = 3
    ENCODE = 4


class Source(IntEnum):
    """Where the mover takes its words."""

    REQUEST = 0
    STORE = 1
    ENCODED = 2
    CHOICE = 3  # the store, REJECTION_OFFSET further on if the last comparison failed


class Hash(IntEnum):
    """FIPS 203's functions. G_RANK, PRF and XOF append the instruction's nonce to their input."""

    H = 0
    G = 1
    G_RANK = 2
    J = 3
    PRF = 4
    XOF = 5


# Each unit's fields and their widths, from bit 0 up.
FIELDS = {
    Unit.MOVE: {
        **{"source": 2, "address": 10, "count": 8, "to": 10, "output": 5, "hash": 3, "nonce": 4},
        **dict.fromkeys(("first", "store", "send", "compare", "absorb", "finish"), 1),
    },
    Unit.DECODE: {"address": 10, "bits": 4, "noise": 1, "key": 1, "to": 6},
    Unit.TRANSFORM: {"inverse": 1, "slot": 3, "to": 3},
    Unit.MULTIPLY: {"key": 6, "slot": 3, "add": 1, "to": 3},
    Unit.ENCODE: {
        **{"slot": 3, "first": 3, "second": 3, "bits": 4, "to": 10},
        **dict.fromkeys(("first_decoded", "second_decoded", "second_sum", "subtract"), 1),
    },
}
UNIT_BIT = max(sum(fields.values()) for fields in FIELDS.values())  # a bit for each unit
LIMITS_BIT = UNIT_BIT + len(Unit)  # two bits for each
INSTRUCTION_BITS = LIMITS_BIT + 2 * len(Unit)
NO_LIMIT = 3

BANK_SLOTS = 8  # polynomials in a memory
KEY_BANKS, MATRIX_BANKS = 7, 5
REJECTION_OFFSET = 8


def field_bits(unit: Unit) -> dict[str, int]:
    """Where each of a unit's fields starts."""
    return dict(zip(FIELDS[unit], accumulate(FIELDS[unit].values(), initial=0), strict=False))


def encode(unit: Unit | None, fields: Mapping[str, int], limits: Mapping[Unit, int]) -> int:
    """An instruction that waits until each unit has at most its limit of others unfinished.

    One for no unit ends its program.
    """
    word = sum(limits.get(other, NO_LIMIT) << (LIMITS_BIT + 2 * other) for other in Unit)
    if unit is None:
        return word
    for name, value in fields.items():
        if not 0 <= value < 1 << FIELDS[unit][name]:
            raise ValueError(f"{value} does not fit the field {name} of {unit.name}")
        word |= value << field_bits(unit)[name]
    return word | 1 << (UNIT_BIT + unit)
