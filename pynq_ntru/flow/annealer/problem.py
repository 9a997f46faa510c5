"""nextpnr's packed cells as the annealer's problem, and its answer as a place for each cell.

A slice takes one LUT and one flip-flop in each of its four lanes, and so half of what it could.
That needs no rule on shared pins, and leaves the router room.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from ...errors import BuildError
from ..synthesis import Cell

NONE, LANES = -1, "ABCD"
_ALL_LUTS, _ALL_SLOTS = 0x0F, 0xFF
_RAM_LUT = re.compile(r"(.*)/DPR([0-3])(_[01])?$")
_UNPLACED = ("PSEUDO_GND", "PSEUDO_VCC", "BUFGCTRL", "PS7_PS7")  # nextpnr sees to these

# Rough delays to a cell's output, and setup times, in picoseconds.
_DELAYS = {"SLICE_LUTX": 130, "SLICE_FFX": 450, "CARRY4": 200, "SELMUX2_1": 300, "PS7_PS7": 1500}
_SETUPS = {"SLICE_LUTX": 600, "SLICE_FFX": 200, "PS7_PS7": 1000}
_RAM_DELAY, _RAM_SETUP = 2450, 700


class Room(IntEnum):
    """As in problem.hpp."""

    LOGIC_SLICE, MEMORY_SLICE, BLOCK_RAM = range(3)


class Role(IntEnum):
    """As in problem.hpp."""

    LUT, FLIP_FLOP, HALF_RAM, RIGID, FIXED = range(5)


_ROLES = {"SLICE_LUTX": Role.LUT, "SLICE_FFX": Role.FLIP_FLOP, "RAMB18E1_RAMB18E1": Role.HALF_RAM}


@dataclass
class Piece:
    """Cells that fill one site together, each with its place in the site."""

    places: dict[str, str]
    room: Room = Room.LOGIC_SLICE
    taken_slots: int = _ALL_SLOTS
    control: int = NONE
    place_in_chain: int = 0
    chain_length: int = 1


@dataclass
class Device:
    """What `hooks/list_sites.py` found."""

    sites: Sequence[tuple[str, int, int, int]]  # name, x, y and Room
    ps7_pins: Mapping[str, tuple[int, int]]
    _numbers: dict[tuple[int, int, str], int] = field(init=False)

    def __post_init__(self) -> None:
        self._numbers = {
            (x, y, name.partition("/")[2]): number
            for number, (name, x, y, _) in enumerate(self.sites)
        }

    def rows(self) -> Iterator[tuple[int, ...]]:
        """A chain goes on only to the very next row, as in nextpnr, so never over a clock row."""
        for name, x, y, room in self.sites:
            yield x, y, room, self._numbers.get((x, y - 1, name.partition("/")[2]), NONE)


class Problem:
    """`cells` are those of the JSON that nextpnr writes after packing."""

    def __init__(self, cells: Mapping[str, Cell], device: Device) -> None:
        self._device, self._all = device, cells
        self._cells = {name: cell for name, cell in cells.items() if cell["type"] not in _UNPLACED}
        self._drivers: dict[int, tuple[str, str]] = {}
        self._loads: dict[int, list[tuple[str, str]]] = defaultdict(list)
        for name, cell in cells.items():
            for port, net in _wired(cell):
                if cell["port_directions"][port] == "output":
                    self._drivers[net] = name, port
                else:
                    self._loads[net].append((name, port))
        self._controls: dict[tuple[object, ...], int] = {}
        self._pieces = [*self._carry_chains(), *self._memories(), *self._multiplexers()]
        self._rigid = {name: at for piece in self._pieces for name, at in piece.places.items()}
        self._partners = self._pair_up()

    # ---- Packing

    def _of_type(self, kind: str) -> list[str]:
        return [name for name, cell in self._cells.items() if cell["type"] == kind]

    def _net(self, name: str, port: str) -> int:
        return next(iter(self._all[name]["connections"].get(port, ())), NONE)

    def _driver(self, name: str, port: str) -> str | None:
        return self._drivers.get(self._net(name, port), (None,))[0]

    def _control(self, name: str) -> int:
        if self._all[name]["type"] != "SLICE_FFX":
            return NONE
        clocking = [self._net(name, port) for port in ("CK", "CE", "SR")]
        key = (*clocking, "X_FFSYNC" in self._all[name]["attributes"])
        return self._controls.setdefault(key, len(self._controls))

    def _carry_piece(self, carry: str) -> Piece:
        piece = Piece({carry: "CARRY4"}, taken_slots=_ALL_LUTS)
        for bit, lane in enumerate(LANES):
            for port, place in (f"S{bit}", f"{lane}6LUT"), (f"DI{bit}", f"{lane}5LUT"):
                if (lut := self._driver(carry, port)) in self._cells:
                    piece.places[str(lut)] = place
            (load, port), *more = self._loads.get(self._net(carry, f"O{bit}")) or [("", "")]
            if port == "D" and not more and piece.control in (NONE, self._control(load)):
                piece.places[load], piece.control = f"{lane}FF", self._control(load)
                piece.taken_slots |= 1 << len(LANES) + bit
        if self._net(carry, "CYINIT") != NONE:  # it comes in on the pin that AFF would need
            piece.taken_slots |= 1 << len(LANES)
        return piece

    def _carry_chains(self) -> Iterator[Piece]:
        carries = self._of_type("CARRY4")
        following = {self._driver(carry, "CIN"): carry for carry in carries}
        chains = [[carry] for carry in carries if self._driver(carry, "CIN") not in self._cells]
        for chain in chains:
            while chain[-1] in following:
                chain.append(following[chain[-1]])
        for chain in sorted(chains, key=len, reverse=True):
            for place, piece in enumerate(map(self._carry_piece, chain)):
                piece.place_in_chain, piece.chain_length = place, len(chain)
                yield piece

    def _memories(self) -> Iterator[Piece]:
        groups: dict[str, dict[str, str]] = defaultdict(dict)
        for name, cell in self._cells.items():
            if "X_LUT_AS_DRAM" in cell["attributes"]:
                if not (match := _RAM_LUT.match(name)):
                    raise BuildError(f"the annealer cannot place {name}: it is no RAM32M or RAM64M")
                size = 5 if match[3] == "_0" else 6
                groups[match[1]][name] = f"{LANES[int(match[2])]}{size}LUT"
        yield from (Piece(places, Room.MEMORY_SLICE) for places in groups.values())
        for name in self._of_type("RAMB36E1_RAMB36E1"):
            yield Piece({name: "RAMB36_X0Y0.RAMB36E1"}, Room.BLOCK_RAM)

    def _multiplexers(self) -> Iterator[Piece]:
        def halves(mux: str) -> list[str]:
            return [str(self._driver(mux, port)) for port in "10"]

        def over(mux: str, place: str, lanes: str) -> dict[str, str]:
            luts = zip(halves(mux), lanes, strict=True)
            return {mux: place} | {lut: f"{lane}6LUT" for lut, lane in luts}

        muxes = self._of_type("SELMUX2_1")
        inner = {half for mux in muxes for half in halves(mux)}
        for mux in (mux for mux in muxes if mux not in inner):
            high, low = halves(mux)
            if high in muxes:
                yield Piece({mux: "F8MUX"} | over(high, "F7AMUX", "AB") | over(low, "F7BMUX", "CD"))
            else:
                yield Piece(over(mux, "F7AMUX", "AB"))

    def _pair_up(self) -> dict[str, str]:
        partners: dict[str, str] = {}
        for name in self._of_type("SLICE_FFX"):
            lut = str(self._driver(name, "D"))
            if self._role(lut) == Role.LUT and lut not in partners:
                partners |= {name: lut, lut: name}
        return partners

    def _role(self, name: str) -> Role:
        if name not in self._cells:
            return Role.FIXED
        return Role.RIGID if name in self._rigid else _ROLES[self._cells[name]["type"]]

    # ---- To the annealer and back

    def _setup(self, name: str, port: str) -> int:
        kind = self._all[name]["type"]
        passes_on = kind in ("CARRY4", "SELMUX2_1") or (kind == "SLICE_LUTX" and port[0] == "A")
        return NONE if passes_on else _SETUPS.get(kind, _RAM_SETUP)

    def _links(self, numbers: Mapping[str, int]) -> Iterator[tuple[int, ...]]:
        def number(name: str, port: str) -> int | None:
            return numbers.get(f"PS7 {port}" if self._all[name]["type"] == "PS7_PS7" else name)

        for net, driver in self._drivers.items():
            loads = {number(*load): self._setup(*load) for load in self._loads.get(net, ())}
            if (source := number(*driver)) is not None:
                for target, setup in loads.items():
                    if target not in (None, source):
                        yield source, int(target or 0), setup, len(loads)

    def text(self) -> str:
        """For the annealer to read."""
        names = [*self._cells, *(f"PS7 {pin}" for pin in self._device.ps7_pins)]
        numbers = {name: number for number, name in enumerate(names)}
        cells: list[tuple[int, ...]] = [
            (
                *(self._role(name), self._control(name)),
                numbers.get(self._partners.get(name, ""), NONE),
                *(_DELAYS.get(cell["type"], _RAM_DELAY), 0, 0),
            )
            for name, cell in self._cells.items()
        ]
        pins = self._device.ps7_pins.values()
        cells += [(Role.FIXED, NONE, NONE, _DELAYS["PS7_PS7"], x, y) for x, y in pins]
        pieces = (
            (
                *(piece.room, piece.place_in_chain, piece.chain_length),
                *(piece.taken_slots, piece.control, len(piece.places)),
                *map(numbers.__getitem__, piece.places),
            )
            for piece in self._pieces
        )
        return "".join(map(_table, (self._device.rows(), cells, pieces, self._links(numbers))))

    def places(self, answer: str) -> dict[str, str]:
        """The name of each cell's bel, from what the annealer printed."""
        found = {}
        for name, line in zip(self._cells, answer.splitlines(), strict=False):
            number, slot = map(int, line.split())
            site, _, _, room = self._device.sites[number]
            if room == Room.BLOCK_RAM:
                found[name] = f"{site}/" + self._rigid.get(name, f"RAMB18_X0Y{slot}.RAMB18E1")
            else:
                free = LANES[slot % len(LANES)] + ("6LUT" if slot < len(LANES) else "FF")
                found[name] = f"{site}.{self._rigid.get(name, free)}"
        return found


def _wired(cell: Cell) -> Iterator[tuple[str, int]]:
    return ((port, bits[0]) for port, bits in cell["connections"].items() if bits)


def _table(rows: Iterable[Iterable[int]]) -> str:
    lines = [" ".join(str(int(value)) for value in row) for row in rows]
    return "\n".join([str(len(lines)), *lines, ""])
