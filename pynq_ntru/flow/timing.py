"""Static timing of a routed design, the PS7's ports included.

nextpnr knows no delays for the PS7, so it ignores every path into or out of it. This joins the
delays that nextpnr writes as SDF with Project X-Ray's for the PS7, and times the whole.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

from ..errors import BuildError

Pin = tuple[str, str]  # cell and port

_NUMBER = r"(-?[\d.]+)"
_SLOWEST = rf"\([^()]*:{_NUMBER}\)"  # of (min:typ:max)
_ROUTED = re.compile(
    r'\(CELLTYPE "(\w+)"\)\s*\(INSTANCE (\S*)\)'
    rf"|\(INTERCONNECT (\S+)/(\S+) (\S+)/(\S+) {_SLOWEST}"
    rf"|\(IOPATH (\S+) (\S+) {_SLOWEST}"
    rf"|\(SETUPHOLD \(posedge (\S+)\) \(posedge (\S+)\) {_SLOWEST}"
)
_PS7_OUTPUT = re.compile(rf"\(IOPATH (\w+ACLK) (\w+) \([^()]*\){_SLOWEST}")
_PS7_INPUT = re.compile(rf"\(SETUP (\w+) \(posedge (\w+ACLK)\) {_SLOWEST}")


@dataclass
class Graph:
    """Delays in nanoseconds, at the slow corner."""

    arcs: dict[Pin, list[tuple[Pin, float]]] = field(default_factory=lambda: defaultdict(list))
    checks: list[tuple[Pin, Pin, float]] = field(default_factory=list)  # data, clock, set-up
    cells: dict[str, str] = field(default_factory=dict)  # name -> type


@dataclass(frozen=True)
class Path:
    """A path from one clock edge to the next."""

    period_ns: float
    steps: list[tuple[Pin, float]]  # each pin, and when the signal is there

    def describe(self, nets: Mapping[Pin, str]) -> str:
        """A line for each output pin on the way, under the name in `nets`, and for the end."""
        lines = [f"  {time:5.2f} ns  {nets[pin]}" for pin, time in self.steps if pin in nets]
        (cell, port), time = self.steps[-1]
        lines.append(f"  {time:5.2f} ns  pin {port} of {nets.get((cell, 'Q'), cell)}")
        return "\n".join([*lines, f"  {self.period_ns:5.2f} ns  with set-up time and clock skew"])


def read_graph(
    routed_sdf: str, ps7_sdf: str, wire_ps: Mapping[Pin, float], idle: Collection[Pin]
) -> Graph:
    """Join nextpnr's SDF, in picoseconds, and the PS7's, in nanoseconds.

    Two things overrule the SDF: the delays of the wires to some input pins, and the `idle` pins,
    which do not affect their cell's output. Cell names are without backslashes.
    """
    graph, cell = Graph(), ""
    for match in _ROUTED.finditer(routed_sdf.replace("\\", "")):
        if match[1]:
            cell = match[2]
            graph.cells[cell] = match[1]
        elif match[3]:
            source, sink = (match[3], match[4]), (match[5], match[6])
            graph.arcs[sink].append((source, wire_ps.get(sink, float(match[7])) / 1000))
        elif match[8]:
            if (cell, match[8]) not in idle:
                graph.arcs[cell, match[9]].append(((cell, match[8]), float(match[10]) / 1000))
        else:
            graph.checks.append(((cell, match[11]), (cell, match[12]), float(match[13]) / 1000))

    # X-Ray gives one figure for a whole bus.
    outputs = {bus: (clock, float(ns)) for clock, bus, ns in _PS7_OUTPUT.findall(ps7_sdf)}
    inputs = {bus: (clock, float(ns)) for bus, clock, ns in _PS7_INPUT.findall(ps7_sdf)}
    pins = {*graph.arcs, *(source for arcs in graph.arcs.values() for source, _ in arcs)}
    for cell, port in sorted(pin for pin in pins if graph.cells.get(pin[0]) == "PS7_PS7"):
        bus = port.rstrip("0123456789")
        if bus in outputs:
            clock, delay = outputs[bus]
            graph.arcs[cell, port].append(((cell, clock), delay))
        elif bus in inputs:
            clock, setup = inputs[bus]
            graph.checks.append(((cell, port), (cell, clock), setup))
    return graph


def longest_path(graph: Graph) -> Path:
    """The path that sets the clock's period."""
    # Times count from the clock buffer, so that skew falls out. Constants are never reached.
    arrival = {(cell, "O"): 0.0 for cell, kind in graph.cells.items() if kind == "BUFGCTRL"}
    previous: dict[Pin, Pin] = {}
    sorter = TopologicalSorter({pin: [s for s, _ in arcs] for pin, arcs in graph.arcs.items()})
    try:
        for pin in sorter.static_order():
            ways = [(arrival[s] + ns, s) for s, ns in graph.arcs.get(pin, ()) if s in arrival]
            if ways:
                arrival[pin], previous[pin] = max(ways)
    except CycleError as error:
        raise BuildError(f"a combinational loop runs through {error.args[1][0][0]}") from None

    periods = [
        (arrival[data] + setup - arrival[clock], data)
        for data, clock, setup in graph.checks
        if data in arrival and clock in arrival
    ]
    if not periods:
        raise BuildError("nextpnr's SDF holds no clocked path")
    period, pin = max(periods)
    pins = [pin]
    while pins[-1] in previous:
        pins.append(previous[pins[-1]])
    _buffer, launch, *data_pins = reversed(pins)
    return Path(period, [(pin, arrival[pin] - arrival[launch]) for pin in data_pins])
