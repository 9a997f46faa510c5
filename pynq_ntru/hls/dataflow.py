"""Dataflow graphs, which Veriloggen pipelines: it gives each operator a cycle, and inserts the
registers that keep their operands in step.
"""

from collections.abc import Callable, Sequence
from typing import Any

import veriloggen as vg
from veriloggen import stream

from .core import Core, Signal

Value = Any  # a node of a graph: one unsigned number for each step that goes through


class Pipeline:
    """A graph that takes a step in every cycle. One that is not `reset` just runs empty."""

    def __init__(self, core: Core, *, reset: bool = True) -> None:
        self._core = core
        clear = core.reset if reset else core.wire("never", value=0)
        self._graph = stream.Stream(module=core.module, clock=core.clk, reset=clear, no_hook=True)

    def take(self, signal: Signal) -> Value:
        """An input, which travels with its step."""
        return self._graph.Variable(signal, width=signal.width or 1, signed=False)

    def steady(self, signal: Signal) -> Value:
        """An input that holds still while the pipeline works, and so need not travel."""
        return self._graph.ParameterVariable(signal, width=signal.width or 1, signed=False)

    def schedule(self) -> int:
        """Build it, and return the cycles from its inputs to its outputs."""
        self._graph.implement()
        return int(self._graph.pipeline_depth())


def give(value: Value, wire: Signal) -> Signal:
    """Make an output of `value`, on `wire`."""
    sized(value, wire.width or 1).output(wire)
    return wire


class Lookup(stream.CustomOp):  # type: ignore[misc]
    """A read of some memory. `connect` gets its address, and the wire to drive."""

    latency = 2

    def __init__(self, address: Value, width: int, connect: Callable[[Signal, Signal], None]):
        super().__init__(None, address)
        self.width, self._connect = width, connect

    def _implement(self, module: vg.Module, *_: object) -> None:
        self.sig_data = module.Wire(self.name("data"), self.width)
        self._connect(self.args[0].sig_data, self.sig_data)


def sized(value: Value | int, width: int) -> Value:
    """Cut off, or padded with zeros."""
    if not isinstance(value, int):
        return stream.Cast(value, width, signed=False)
    constant = stream.Int(value, signed=False)
    constant.width = width
    return constant


def chained(value: Value) -> Value:
    """Let this operator share a cycle with the next."""
    value.latency = 0
    return value


def choose(condition: Value, this: Value, otherwise: Value | int = 0) -> Value:
    """A multiplexer, as wide as `this`."""
    return stream.Mux(condition, this, sized(otherwise, len(this)))


def select(number: Value, options: Sequence[Value]) -> Value:
    """One of 2, 4, 8 or more options, in one cycle."""
    for bit in number:
        pairs = zip(options[::2], options[1::2], strict=True)
        options = [chained(choose(bit, odd, even)) for even, odd in pairs]
    options[0].latency = 1
    return options[0]


def any_of(values: Sequence[Value]) -> Value:
    """The bitwise OR, as a tree."""
    if len(values) == 1:
        return values[0]
    return any_of(values[::2]) | any_of(values[1::2])
