"""What no bitstream can change: which wires are one conductor, and what may drive each."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from ..database import Database
from .features import FeatureReader

Wire = tuple[str, str]  # a tile, and its own name for the wire


class SitePin(NamedTuple):
    """A pin of a site."""

    tile: str
    site_type: str
    site: str  # such as X1Y0, counted within the tile
    pin: str

    def __str__(self) -> str:
        return f"{self.tile}/{self.site_type}_{self.site}.{self.pin}"


@dataclass
class TileType:
    """One kind of tile. The first four tables are by the name of a wire."""

    outputs: dict[str, tuple[str, str, str]] = field(default_factory=dict)  # as in SitePin
    always: dict[str, list[str]] = field(default_factory=dict)  # what drives it whatever the bits
    otherwise: dict[str, str] = field(default_factory=dict)  # and when no switch is closed
    switches: dict[str, tuple[str, str]] = field(default_factory=dict)  # by feature: to, from
    pin_wires: dict[tuple[str, str], dict[str, str]] = field(default_factory=dict)  # by site
    features: set[str] = field(default_factory=set)


class Die:
    """One part's wiring, read from the database as it is asked for."""

    def __init__(self, database: Database) -> None:
        self.database, self.reader = database, FeatureReader(database)
        self._at = {tile.place: name for name, tile in database.tiles.items()}
        self._types: dict[str, TileType] = {}
        self._conductors: dict[Wire, tuple[Wire, ...]] = {}
        self._joints: dict[Wire, list[tuple[int, int, str, str]]] = defaultdict(list)
        for joint in database.joints:
            (dx, dy), (near, far) = joint["grid_deltas"], joint["tile_types"]
            for here, there in joint["wire_pairs"]:
                self._joints[near, here].append((dx, dy, far, there))
                self._joints[far, there].append((-dx, -dy, near, here))

    def conductor(self, wire: Wire) -> tuple[Wire, ...]:
        """All the names that one piece of metal has in the tiles that it crosses."""
        if wire not in self._conductors:
            tiles, found, waiting = self.database.tiles, {wire}, [wire]
            while waiting:
                tile, name = waiting.pop()
                x, y = tiles[tile].place
                for dx, dy, kind, far_name in self._joints.get((tiles[tile].kind, name), ()):
                    far = self._at.get((x + dx, y + dy))
                    if far and tiles[far].kind == kind and (far, far_name) not in found:
                        found.add((far, far_name))
                        waiting.append((far, far_name))
            self._conductors.update(dict.fromkeys(found, tuple(sorted(found))))
        return self._conductors[wire]

    def type_of(self, tile: str) -> TileType:
        """The description that a tile shares with all of its kind."""
        kind = self.database.tiles[tile].kind
        if kind not in self._types:
            self._types[kind] = self._read_type(kind)
        return self._types[kind]

    def _read_type(self, kind: str) -> TileType:
        database, result = self.database, TileType()
        description = database.tile_type(kind)
        for site in description["sites"]:
            wires = {pin: end["wire"] for pin, end in site["site_pins"].items() if end}
            result.pin_wires[site["type"], site["name"]] = wires
            for pin in database.site_outputs(site["type"]) & wires.keys():
                result.outputs[wires[pin]] = site["type"], site["name"], pin

        fixed = database.pseudo_pips(kind)
        for (name, _), pattern in database.patterns(kind).items():
            result.features.add(name)
            sink, _, source = name.partition(".")
            if sink not in description["wires"] or source not in description["wires"]:
                continue
            if fixed.get(name) == "always":
                # A block RAM's outputs are listed twice, and the 18 Kb sites have them all.
                if not source.startswith("BRAM_FIFO36_"):
                    result.always.setdefault(sink, []).append(source)
            elif pattern.ones:
                result.switches[name] = sink, source
            elif fixed.get(name) != "hint":
                result.otherwise[sink] = source
        return result
