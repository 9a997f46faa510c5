"""The form in which a bitstream and a netlist are compared: gates between storage elements.

Each side only says what drives a net. `trace` follows that back from the PS7's inputs, so whatever
cannot affect the processor is left out, and folds constants and buffers away.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...errors import BitstreamError
from . import tables

Net = Hashable  # a name that its side can describe, or one of the four descriptions below
Signal = int  # a place in `Circuit.nodes`

REGISTER, LUT_RAM, BLOCK_RAM, PROCESSOR = "register", "LUT RAM", "block RAM", "processor"
WRITE_ADDRESS = tuple(f"write_address{bit}" for bit in range(5))
READ_ADDRESS = tuple(f"read_address{bit}" for bit in range(5))  # LUT RAM follows it at once


@dataclass(frozen=True, eq=False)
class Logic:
    """A function of some nets. Bit k of `table` is its value when they spell k, lowest first."""

    table: int
    inputs: Sequence[Net] = ()


@dataclass(frozen=True, eq=False)
class Storage:
    """Something with state. Two of one kind and mode, given the same pins, behave alike."""

    name: str
    kind: str
    mode: Hashable = None
    pins: dict[str, Net] = field(default_factory=dict)


@dataclass(frozen=True)
class Output:
    """An output pin of a storage element."""

    storage: Storage
    pin: str = "out"


@dataclass(frozen=True)
class Unknown:
    """A value that cannot be told. It is a fault if anything depends on it."""

    reason: str


LOW, HIGH = Logic(0), Logic(1)
ZERO, ONE = 0, 1  # their signals


def choose(select: Net, if_low: Net, if_high: Net) -> Logic:
    """A multiplexer."""
    return Logic(0b11100100, (select, if_low, if_high))


def both(first: Net, second: Net) -> Logic:
    """An AND gate."""
    return Logic(0b1000, (first, second))


def inverse(net: Net) -> Logic:
    """An inverter."""
    return Logic(0b01, (net,))


class Gate(NamedTuple):
    """Logic whose inputs are distinct, in ascending order, and all of some effect."""

    table: int
    inputs: tuple[Signal, ...]


@dataclass
class Circuit:
    """Each node comes after those on which it depends within a clock cycle."""

    nodes: list[Gate | Output | Unknown]
    pins: dict[Storage, dict[str, Signal]]  # the processor is first
    live: list[Signal]  # in order, the nodes on which some pin depends

    @property
    def faults(self) -> list[str]:
        """Why some of its values are not known."""
        return [node.reason for s in self.live if isinstance(node := self.nodes[s], Unknown)]


def trace(processor: Storage, describe: Callable[[Net], Net]) -> Circuit:
    """All that the processor's inputs depend on. `describe` says what drives a named net."""
    tracer, live = _Tracer(describe), {ZERO, ONE}
    pins: dict[Storage, dict[str, Signal]] = {}
    waiting = [processor]
    while waiting:
        if (storage := waiting.pop()) in pins:
            continue
        pins[storage] = {pin: tracer.signal(net) for pin, net in storage.pins.items()}
        if (storage.kind, storage.mode) == (LUT_RAM, 0):
            _tie_spare_address_low(pins[storage])
        reached = list(pins[storage].values())
        while reached:
            if (signal := reached.pop()) not in live:
                live.add(signal)
                if isinstance(node := tracer.nodes[signal], Gate):
                    reached += node.inputs
                elif isinstance(node, Output):
                    waiting.append(node.storage)
    return Circuit(tracer.nodes, pins, sorted(live))


def _tie_spare_address_low(pins: dict[str, Signal]) -> None:
    """A blank LUT RAM is the same whichever half of it is used, and nextpnr prefers the upper."""
    for write, read in zip(WRITE_ADDRESS, READ_ADDRESS, strict=True):
        if pins[write] == pins[read] == ONE:
            pins[write] = pins[read] = ZERO


class _Tracer:
    def __init__(self, describe: Callable[[Net], Net]) -> None:
        self._describe = describe
        self.nodes: list[Gate | Output | Unknown] = [Gate(0, ()), Gate(1, ())]
        self._places = {node: place for place, node in enumerate(self.nodes)}
        self._signals: dict[Net, Signal] = {}

    def signal(self, root: Net) -> Signal:
        """Depth first, on a stack of its own: carry chains run deeper than Python's."""
        stack, signals = [root], self._signals
        opened: dict[Net, Sequence[Net]] = {}
        while stack:
            net = stack[-1]
            if net in signals:
                stack.pop()
            elif net in opened:
                signals[net] = self._join(net, [signals[need] for need in opened.pop(net)])
            else:
                opened[net] = self._needs(net)
                if any(need in opened for need in opened[net]):
                    named = [other for other in opened if not isinstance(other, Logic | Output)]
                    raise BitstreamError(f"a loop of logic runs through {named[-1]}")
                stack += opened[net]
        return signals[root]

    def _needs(self, net: Net) -> Sequence[Net]:
        if isinstance(net, Logic):
            return net.inputs
        if isinstance(net, Output):
            is_lut_ram = net.storage.kind == LUT_RAM
            return [net.storage.pins[pin] for pin in READ_ADDRESS] if is_lut_ram else ()
        return () if isinstance(net, Unknown) else (self._describe(net),)

    def _join(self, net: Net, inputs: list[Signal]) -> Signal:
        node: Gate | Output | Unknown
        if isinstance(net, Logic):
            node = Gate(*tables.simplify(net.table, inputs))
            if node.table == 0b10 and len(node.inputs) == 1:
                return node.inputs[0]
        elif isinstance(net, Output | Unknown):
            node = net
        else:
            return inputs[0]
        if node not in self._places:
            self._places[node] = len(self.nodes)
            self.nodes.append(node)
        return self._places[node]


def by_name(prefix: str, nets: Sequence[Net]) -> Mapping[str, Net]:
    """The pins of a bus."""
    return {f"{prefix}{bit}": net for bit, net in enumerate(nets)}
