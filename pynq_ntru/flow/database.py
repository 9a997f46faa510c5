"""Project X-Ray's database: which configuration bits each feature of a tile stands for."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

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
    first_bit: dict[str, int]  # by bus


class Database:
    """One part, in the folder of its family."""

    def __init__(self, family: Path, part: str) -> None:
        self._family = family
        self._patterns: dict[str, dict[tuple[str, int], Pattern]] = {}
        self.part = part
        self.part_file = family / part / "part.yaml"
        die = part[: len("xc7z020")]
        try:
            grid = json.loads((family / die / "tilegrid.json").read_bytes())
            # Vivado sets these in every Zynq bitstream, and nextpnr does not write them.
            self.required_fasm = (family / part / "required_features.fasm").read_text("utf-8")
        except (OSError, ValueError) as error:
            raise BuildError(f"cannot read the prjxray database for {part}: {error}") from error
        self.tiles = {
            name: Tile(
                tile["type"],
                {
                    bus: int(place["baseaddr"], 16) * FRAME_STRIDE + place["offset"] * 32
                    for bus, place in tile["bits"].items()
                    if "alias" not in place  # half-height I/O tiles, which no overlay uses
                },
            )
            for name, tile in grid.items()
        }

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
            # Pseudo-PIPs are connections that need no bit.
            for feature, _ in self._rows(f"ppips_{kind.lower()}.db"):
                table[feature.removeprefix(f"{kind}."), 0] = Pattern(LOGIC_BUS, (), ())
            self._patterns[kind] = table
        return self._patterns[kind]

    def _rows(self, name: str) -> list[list[str]]:
        path = self._family / name
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
        return [line.split() for line in lines if line.strip()]


def _offset(bit: str) -> int:
    frame, place = bit.split("_")
    return int(frame) * FRAME_STRIDE + int(place)


def bit_name(bit: int) -> str:
    """A configuration bit as `bitread` names it."""
    frame, place = divmod(bit, FRAME_STRIDE)
    return f"bit_{frame:08x}_{place // 32:03d}_{place % 32:02d}"
