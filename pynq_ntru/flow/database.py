"""Project X-Ray's database: which configuration bits each feature of a tile stands for."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import BuildError

FRAME_WORDS = 101
# A configuration bit is one integer: its frame's address times this, plus its place in the frame.
FRAME_STRIDE = 4096

LOGIC_BUS, BLOCK_RAM_BUS = "CLB_IO_CLK", "BLOCK_RAM"


class Pattern(NamedTuple):
    """The bits that a feature sets and clears, counted from its tile's first bit on `bus`."""

    bus: str
    ones: tuple[int, ...]
    zeros: tuple[int, ...]


@dataclass(frozen=True)
class Tile:
    """One tile of the die."""

    kind: str
    place: tuple[int, int]  # in the grid
    first_bit: dict[str, int]  # by bus
    words: dict[str, int]  # of each frame, by bus


class Database:
    """One part, in the folder of its family."""

    def __init__(self, family: Path, part: str) -> None:
        self._family = family
        self._patterns: dict[str, dict[tuple[str, int], Pattern]] = {}
        self.part = part
        self.part_file = family / part / "part.yaml"
        self._die = part[: len("xc7z020")]
        grid = self._json(f"{self._die}/tilegrid.json")
        try:
            # Vivado sets these in every Zynq bitstream, and nextpnr does not write them.
            self.required_fasm = (family / part / "required_features.fasm").read_text("utf-8")
        except OSError as error:
            raise BuildError(f"cannot read the prjxray database for {part}: {error}") from error
        self.tiles = {name: _tile(entry) for name, entry in grid.items()}

    @cached_property
    def layout(self) -> Any:
        """The part's ID code, and how many frames each of its columns has."""
        return self._json(f"{self.part}/part.json")

    @property
    def joints(self) -> Any:
        """The wires that meet across the border of two kinds of tile."""
        return self._json(f"{self._die}/tileconn.json")

    @cached_property
    def ps7_inputs(self) -> list[str]:
        """The processor's inputs from the fabric, less those for the maker's own tests."""
        return [
            name if port["width"] == 1 else f"{name}{bit}"
            for name, port in self._json("ps7_ports.json").items()
            if (port["class"], port["direction"]) == ("normal", "input")
            for bit in range(port["width"])
        ]

    def tile_type(self, kind: str) -> Any:
        """The wires and sites of one kind of tile."""
        return self._json(f"tile_type_{kind}.json")

    def site_outputs(self, kind: str) -> set[str]:
        """The output pins of one kind of site."""
        pins = self._json(f"site_type_{kind}.json")["site_pins"]
        return {name for name, pin in pins.items() if pin["direction"] == "OUT"}

    def pseudo_pips(self, kind: str) -> dict[str, str]:
        """The connections that need no bit: each is made `always`, by `default`, or is a `hint`."""
        rows = self._rows(f"ppips_{kind.lower()}.db")
        return {feature.removeprefix(f"{kind}."): when for feature, when in rows}

    def patterns(self, kind: str) -> dict[tuple[str, int], Pattern]:
        """The features of one kind of tile, by name and index; a plain feature has index 0."""
        if kind not in self._patterns:
            table = {}
            for bus, suffix in ((LOGIC_BUS, ""), (BLOCK_RAM_BUS, ".block_ram")):
                for feature, *bits in self._rows(f"segbits_{kind.lower()}{suffix}.db"):
                    name, _, index = feature.removeprefix(f"{kind}.").partition("[")
                    table[name, int(index.rstrip("]") or 0)] = Pattern(
                        bus,
                        ones=tuple(_offset(bit) for bit in bits if bit[0] != "!"),
                        zeros=tuple(_offset(bit[1:]) for bit in bits if bit[0] == "!"),
                    )
            for name in self.pseudo_pips(kind):
                table[name, 0] = Pattern(LOGIC_BUS, (), ())
            self._patterns[kind] = table
        return self._patterns[kind]

    def _json(self, name: str) -> Any:
        try:
            return json.loads((self._family / name).read_bytes())
        except (OSError, ValueError) as error:
            raise BuildError(
                f"cannot read the prjxray database for {self.part}: {error}"
            ) from error

    def _rows(self, name: str) -> list[list[str]]:
        path = self._family / name
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
        return [line.split() for line in lines if line.strip()]


def _tile(entry: dict[str, Any]) -> Tile:
    # The aliases are half-height I/O tiles, which no overlay uses.
    buses = {bus: span for bus, span in entry["bits"].items() if "alias" not in span}
    return Tile(
        entry["type"],
        (entry["grid_x"], entry["grid_y"]),
        {bus: int(s["baseaddr"], 16) * FRAME_STRIDE + s["offset"] * 32 for bus, s in buses.items()},
        {bus: span["words"] for bus, span in buses.items()},
    )


def _offset(bit: str) -> int:
    frame, place = bit.split("_")
    return int(frame) * FRAME_STRIDE + int(place)


def bit_name(bit: int) -> str:
    """A configuration bit as `bitread` names it."""
    frame, place = divmod(bit, FRAME_STRIDE)
    return f"bit_{frame:08x}_{place // 32:03d}_{place % 32:02d}"
