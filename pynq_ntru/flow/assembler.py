"""FASM, the list of features that nextpnr writes, to configuration bits and frames."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..errors import BuildError
from .database import FRAME_STRIDE, FRAME_WORDS, Database, bit_name

# As much of FASM as nextpnr uses: TILE.FEATURE, TILE.FEATURE[3] and TILE.FEATURE[3:0] = 4'b0110.
_LINE = re.compile(r"(\w+)\.([\w.]+)(?:\[(?:(\d+):)?(\d+)\])?(?:\s*=\s*\d+'b([01]+))?")


class Feature(NamedTuple):
    """One thing that is switched on in one tile."""

    tile: str
    name: str
    position: int = 0  # in a vector


def parse_fasm(text: str) -> Iterator[Feature]:
    """The features that `text` switches on; a vector gives one for each of its 1 bits."""
    for number, line in enumerate(text.splitlines(), 1):
        statement = line.partition("#")[0].strip()
        if not statement:
            continue
        match = _LINE.fullmatch(statement)
        if match is None:
            raise BuildError(f"FASM line {number} is not understood: {statement[:80]}")
        tile, name, high, low, value = match.groups()
        first, digits = int(low or 0), (value or "1").lstrip("0")
        if len(digits) > int(high or first) - first + 1:
            raise BuildError(f"FASM line {number} has a value too wide for it: {statement[:80]}")
        for position, digit in enumerate(reversed(digits), first):
            if digit == "1":
                yield Feature(tile, name, position)


def assemble(features: Iterable[Feature], database: Database) -> set[int]:
    """The configuration bits that are 1. A feature that is unknown or contradicted is an error."""
    ones: set[int] = set()
    cleared_by: dict[int, Feature] = {}
    for feature in features:
        try:
            tile = database.tiles[feature.tile]
            pattern = database.patterns(tile.kind)[feature.name, feature.position]
            first = tile.first_bit[pattern.bus] if pattern.ones or pattern.zeros else 0
        except KeyError:
            raise BuildError(
                f"the prjxray database has no {feature.tile}.{feature.name}[{feature.position}]"
            ) from None
        for offset in pattern.ones:
            ones.add(first + offset)
        for offset in pattern.zeros:
            cleared_by[first + offset] = feature
    if contested := ones & cleared_by.keys():
        bit = min(contested)
        tile_name, name, _ = cleared_by[bit]
        raise BuildError(f"{tile_name}.{name} clears {bit_name(bit)}, which another feature sets")
    return ones


def format_frames(bits: Iterable[int]) -> str:
    """The frames that hold a 1, as `xc7frames2bit` reads them. It fills in the others."""
    frames: dict[int, list[int]] = defaultdict(lambda: [0] * FRAME_WORDS)
    for bit in bits:
        address, place = divmod(bit, FRAME_STRIDE)
        frames[address][place // 32] |= 1 << place % 32
    return "".join(
        f"0x{address:08X} {','.join(f'0x{word:08X}' for word in words)}\n"
        for address, words in sorted(frames.items())
    )
