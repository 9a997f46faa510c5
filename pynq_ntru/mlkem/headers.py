"""What `make headers` writes from this family's tables."""

from ..hardware.headers import Constant, own_refusals
from . import packets
from .microcode import encoding
from .microcode.encoding import Hash, Source, Unit


def _packet_constants() -> list[Constant]:
    return [
        Constant("MLKEM_MAGIC", packets.MAGIC, 16),
        *(Constant(f"MLKEM_{name}_BIT", bit) for name, bit in packets.HEADER_BITS.items()),
        *(Constant(f"MLKEM_{command.name}", command, 3) for command in packets.Command),
        *own_refusals(packets.Refusal),
    ]


def _instruction_constants() -> list[Constant]:
    constants = [
        Constant("INSTRUCTION_UNIT_BIT", encoding.UNIT_BIT),
        Constant("INSTRUCTION_LIMITS_BIT", encoding.LIMITS_BIT),
        Constant("KEY_BANKS", encoding.KEY_BANKS),
        Constant("MATRIX_BANKS", encoding.MATRIX_BANKS),
        Constant("REJECTION_OFFSET", encoding.REJECTION_OFFSET),
        *(Constant(f"SOURCE_{source.name}", source, 2) for source in Source),
        *(Constant(f"HASH_{function.name}", function, 3) for function in Hash),
    ]
    for unit in Unit:
        bits = encoding.field_bits(unit)
        constants += [
            Constant(f"UNIT_{unit.name}", unit.value),
            Constant(f"{unit.name}_WIDTH", sum(encoding.FIELDS[unit].values())),
            *(Constant(f"{unit.name}_{name.upper()}_BIT", bit) for name, bit in bits.items()),
        ]
    return constants


HEADERS = {
    "mlkem/mlkem_packets": _packet_constants(),
    "mlkem/mlkem_instructions": _instruction_constants(),
}
