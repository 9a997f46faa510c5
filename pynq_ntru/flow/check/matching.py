"""Finding which storage element of one circuit is which of the other.

A bitstream has no names. So elements get a colour for their kind and mode, and colours are split by
those of the elements that feed each pin, that each feeds, and by what each pin computes from random
values, until none splits. This is only a guess, for `proof` to confirm: a wrong one fails there.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ...errors import BitstreamError
from .circuit import LUT_RAM, PROCESSOR, READ_ADDRESS, Circuit, Gate, Output, Signal, Storage

Hashes = NDArray[np.uint64]
Variable = tuple[int, str]  # a colour, and an output pin of its elements


def _mix(values: Hashes) -> Hashes:
    """Scrambles each word, so that a sum of them stands for a multiset."""
    for factor in (0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93):
        values = (values ^ values >> np.uint64(32)) * np.uint64(factor) + np.uint64(factor)
    return values ^ values >> np.uint64(29)


def _numbered(keys: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]


class Matching:
    """A colour for each element of two circuits. Those of one colour are thought to stay equal."""

    def __init__(self, netlist: Circuit, bitstream: Circuit) -> None:
        self.circuits = (netlist, bitstream)
        self._elements = [*netlist.pins, *bitstream.pins]
        self._places = {element: place for place, element in enumerate(self._elements)}
        self._colours = [0] * len(self._elements)
        self._random = np.random.default_rng(0)

        edges = [edge for circuit in self.circuits for edge in self._edges(circuit)]
        self._sources, self._sinks = (np.array([e[end] for e in edges], int) for end in (0, 1))
        self._labels = _mix(np.array(_numbered(edge[2:] for edge in edges), np.uint64))

        depths = {**_read_depths(netlist), **_read_depths(bitstream)}
        self._split([(e.kind, e.mode) for e in self._elements], "its initial value or its mode")
        self._split([depths.get(e) for e in self._elements], "what it is connected to")
        self.refine({})

    def colour(self, element: Storage) -> int:
        """The element's colour."""
        return self._colours[self._places[element]]

    def variable(self, output: Output) -> Variable:
        """What all outputs that are thought to be equal have in common."""
        return self.colour(output.storage), output.pin

    def refine(self, example: Mapping[Variable, bool]) -> bool:
        """Split by `example`, then as far as possible. Says whether the example split anything."""
        useful = self._split_by_values(example)
        while self._split_by_neighbours() or self._split_by_values({}):
            pass
        return useful

    def _edges(self, circuit: Circuit) -> Iterable[tuple[int, int, str, str]]:
        """From each output to each pin that depends on it."""
        supports: dict[Signal, frozenset[tuple[int, str]]] = {}
        for signal in circuit.live:
            if isinstance(node := circuit.nodes[signal], Gate):
                supports[signal] = frozenset().union(*(supports[each] for each in node.inputs))
            elif isinstance(node, Output):
                supports[signal] = frozenset([(self._places[node.storage], node.pin)])
            else:
                supports[signal] = frozenset()
        for element, pins in circuit.pins.items():
            for pin, signal in pins.items():
                for source, output in supports[signal]:
                    yield source, self._places[element], output, pin

    def _split_by_neighbours(self) -> bool:
        colours = _mix(np.array(self._colours, np.uint64))
        feeding, fed = np.zeros_like(colours), np.zeros_like(colours)
        np.add.at(feeding, self._sinks, _mix(colours[self._sources] + self._labels))
        np.add.at(fed, self._sources, _mix(colours[self._sinks] + self._labels))
        return self._split(feeding.tolist(), "what it depends on") | self._split(
            fed.tolist(), "what depends on it"
        )

    def _split_by_values(self, example: Mapping[Variable, bool]) -> bool:
        trials: dict[Variable, int] = {}

        def value_of(output: Output) -> int:
            if (variable := self.variable(output)) not in trials:
                noise = int.from_bytes(self._random.bytes(32), "little") >> 1
                trials[variable] = noise << 1 | example.get(variable, False)
            return trials[variable]

        results = []
        for circuit in self.circuits:
            values: dict[Signal, int] = {}
            for signal in circuit.live:
                if isinstance(node := circuit.nodes[signal], Gate):
                    values[signal] = _evaluate(node.table, [values[each] for each in node.inputs])
                else:
                    values[signal] = value_of(node) if isinstance(node, Output) else 0
            for pins in circuit.pins.values():
                results.append(tuple(values[pins[pin]] for pin in sorted(pins)))
        return self._split(results, "the logic before it")

    def _split(self, keys: Sequence[Hashable], difference: str) -> bool:
        colours = _numbered(zip(self._colours, keys, strict=True))
        first_decoded = len(self.circuits[0].pins)
        balance = Counter(colours[:first_decoded])
        balance.subtract(colours[first_decoded:])
        if any(balance.values()):
            raise BitstreamError(self._mismatch(colours, balance, difference))
        split, self._colours = max(colours) > max(self._colours), colours
        return split

    def _mismatch(self, colours: list[int], balance: Counter[int], difference: str) -> str:
        """Names an element of the rarest colour that one side has more of than the other."""
        sizes, first_decoded = Counter(colours), len(self.circuits[0].pins)
        place = min(
            (p for p, c in enumerate(colours) if balance[c] * (1 if p < first_decoded else -1) > 0),
            key=lambda place: sizes[colours[place]],
        )
        element = self._elements[place]
        if element.kind == PROCESSOR:
            return "the PS7's pins are not connected as in the netlist"
        here, there = (
            ("netlist", "bitstream") if place < first_decoded else ("bitstream", "netlist")
        )
        some = "like " if sizes[colours[place]] > abs(balance[colours[place]]) else ""
        return (
            f"the {here} has a {element.kind}, {some}{element.name}, with no counterpart "
            f"in the {there}, by {difference}"
        )


def _evaluate(table: int, inputs: Sequence[int]) -> int:
    """A truth table on many trials at once. True is -1, so that no width is needed."""
    if not inputs or not table:
        return -(table & 1)
    *others, last = inputs
    size = 1 << len(others)
    low, high = table & (1 << size) - 1, table >> size
    if_low = _evaluate(low, others)
    return if_low if low == high else if_low & ~last | _evaluate(high, others) & last


def _read_depths(circuit: Circuit) -> dict[Storage, int]:
    """How many LUT RAMs lie before each one's read address. The proof's induction runs on this."""
    before: dict[Signal, int] = {}
    depths = {}
    for signal in circuit.live:
        before[signal] = 0
        if isinstance(node := circuit.nodes[signal], Gate):
            before[signal] = max((before[each] for each in node.inputs), default=0)
        elif isinstance(node, Output) and node.storage.kind == LUT_RAM:
            pins = circuit.pins[node.storage]
            before[signal] = depths[node.storage] = 1 + max(before[pins[p]] for p in READ_ADDRESS)
    return depths
