"""From configuration bits to the features of each tile, as the database names them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from ..database import FRAME_STRIDE, Database, bit_name

_COLUMN = 128 * FRAME_STRIDE  # the frames of a column share all but 7 bits of their address


@dataclass
class Features:
    """What a bitstream switches on. A feature with no bit set is never among them."""

    # By tile, then by name: 1, or for a vector such as a LUT's contents, its value.
    tiles: dict[str, dict[str, int]] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)

    def of(self, tile: str, prefix: str = "") -> dict[str, int]:
        """The features of a tile whose names start with `prefix`, less that."""
        found = self.tiles.get(tile, {}).items()
        return {name[len(prefix) :]: value for name, value in found if name.startswith(prefix)}


class FeatureReader:
    """Reads any number of bitstreams for one part."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._owners: dict[tuple[int, int], list[tuple[str, str]]] = defaultdict(list)
        for name, tile in database.tiles.items():
            for bus, first in tile.first_bit.items():
                column, word = first // _COLUMN, first % FRAME_STRIDE // 32
                for offset in range(tile.words[bus]):
                    self._owners[column, word + offset].append((name, bus))
        self._index = lru_cache(None)(self._patterns_by_lowest_bit)
        self._match = lru_cache(1 << 14)(self._features_among)

    def read(self, bits: set[int]) -> Features:
        """A bit that belongs to no whole feature is a fault: its effect is not known."""
        by_word: dict[tuple[int, int], list[int]] = defaultdict(list)
        for bit in bits:
            by_word[bit // _COLUMN, bit % FRAME_STRIDE // 32].append(bit)
        by_tile: dict[tuple[str, str], list[int]] = defaultdict(list)
        for word, some in by_word.items():
            for owner in self._owners.get(word, ()):
                by_tile[owner] += some

        features, stray = Features(), set(bits)
        for (name, bus), some in sorted(by_tile.items()):
            tile = self._database.tiles[name]
            first = tile.first_bit[bus]
            found, used = self._match(tile.kind, bus, frozenset(bit - first for bit in some))
            if found:
                features.tiles.setdefault(name, {}).update(found)
                stray.difference_update(first + offset for offset in used)
        features.faults = [f"{bit_name(bit)} is set, and is part of no feature" for bit in stray]
        return features

    def _patterns_by_lowest_bit(self, kind: str, bus: str) -> dict[int, list[tuple[str, int]]]:
        index = defaultdict(list)
        for feature, pattern in self._database.patterns(kind).items():
            if pattern.ones and pattern.bus == bus:
                index[min(pattern.ones)].append(feature)
        return index

    def _features_among(
        self, kind: str, bus: str, offsets: frozenset[int]
    ) -> tuple[dict[str, int], Iterable[int]]:
        index, patterns = self._index(kind, bus), self._database.patterns(kind)
        found: dict[str, int] = defaultdict(int)
        used: list[int] = []
        for offset in offsets.intersection(index):
            for name, place in index[offset]:
                _, ones, zeros = patterns[name, place]
                if offsets.issuperset(ones) and offsets.isdisjoint(zeros):
                    found[name] |= 1 << place
                    used += ones
        return found, used
