"""What `make headers` writes from this family's packet tables."""

from ..hardware.headers import Constant, own_refusals
from . import array_packets, packets, sves_packets


def _packet_constants() -> list[Constant]:
    return [
        Constant("MIN_N", packets.MIN_N, 16),
        Constant("MAX_N", packets.MAX_N, 16),
        Constant("MIN_MODULUS_BITS", min(packets.MODULI).bit_length() - 1),
        Constant("MAX_MODULUS_BITS", max(packets.MODULI).bit_length() - 1),
        Constant("PACKET_MAGIC", packets.MAGIC, 16),
        *(Constant(f"HEADER_{name}_BIT", bit) for name, bit in packets.HEADER_BITS.items()),
        Constant("INDEX_NEGATIVE_BIT", packets.INDEX_NEGATIVE_BIT),
        *own_refusals(packets.Refusal),
    ]


def _sves_constants() -> list[Constant]:
    return [
        Constant("SVES_MAGIC", sves_packets.MAGIC, 16),
        *(Constant(f"SVES_{name}_BIT", bit) for name, bit in sves_packets.HEADER_BITS.items()),
        *(Constant(f"SETTING_{name}_BIT", bit) for name, bit in sves_packets.SETTING_BITS.items()),
        *(Constant(f"SVES_{name}", size) for name, size in sves_packets.SIZES.items()),
        *(Constant(f"COMMAND_{command.name}", command, 2) for command in sves_packets.Command),
        *own_refusals(sves_packets.Refusal),
    ]


def _array_constants() -> list[Constant]:
    return [
        Constant("ARRAY_ENGINES", array_packets.ENGINES),
        Constant("BUNDLE_MAGIC", array_packets.MAGIC, 16),
        *(Constant(f"BUNDLE_{name}_BIT", bit) for name, bit in array_packets.HEADER_BITS.items()),
    ]


HEADERS = {
    "multiplier/multiplier_packets": _packet_constants(),
    "sves/sves_packets": _sves_constants(),
    "array/array_packets": _array_constants(),
}
