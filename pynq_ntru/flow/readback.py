"""Checking a finished bitstream, as `bitread` decodes it, against its FASM."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ..errors import BuildError
from .assembler import Feature, assemble
from .database import FRAME_STRIDE, LOGIC_BUS, Database, Pattern, bit_name

SWITCH_BOXES = ("INT_L", "INT_R")


def parse_bits(listing: str) -> set[int]:
    """The 1 bits in what `bitread -y` writes."""
    return {
        int(frame, 16) * FRAME_STRIDE + int(word) * 32 + int(bit)
        for frame, word, bit in re.findall(r"^bit_(\w{8})_(\d+)_(\d+)$", listing, re.MULTILINE)
    }


def decode_switches(bits: set[int], database: Database) -> Iterator[Feature]:
    """Every routing switch on the die that `bits` close."""
    for kind in SWITCH_BOXES:
        by_lowest_bit: dict[int, list[tuple[str, Pattern]]] = defaultdict(list)
        for (name, _), pattern in database.patterns(kind).items():
            if pattern.ones:
                by_lowest_bit[min(pattern.ones)].append((name, pattern))
        for tile_name, tile in database.tiles.items():
            if tile.kind != kind or LOGIC_BUS not in tile.first_bit:
                continue
            first = tile.first_bit[LOGIC_BUS]
            for lowest in [offset for offset in by_lowest_bit if first + offset in bits]:
                for name, (_, ones, zeros) in by_lowest_bit[lowest]:
                    closed = all(first + offset in bits for offset in ones)
                    if closed and not any(first + offset in bits for offset in zeros):
                        yield Feature(tile_name, name)


def check_bits(bits: set[int], features: Sequence[Feature], database: Database) -> None:
    """Raise BuildError unless `bits` are those of `features`, and route nothing besides."""
    if wrong := bits ^ assemble(features, database):
        first = bit_name(min(wrong))
        raise BuildError(f"the bitstream differs from its FASM in {len(wrong)} bits, first {first}")
    # The bits of two switches can add up to a third, or give a wire two drivers.
    switches = set(decode_switches(bits, database))
    if stray := switches.difference(features):
        tile, name, _ = min(stray)
        raise BuildError(f"the bitstream closes the switch {tile}.{name}, which its FASM does not")
    drivers = Counter((switch.tile, switch.name.partition(".")[0]) for switch in switches)
    for (tile, wire), count in drivers.items():
        if count > 1:
            raise BuildError(f"the bitstream gives the wire {tile}.{wire} {count} drivers")
