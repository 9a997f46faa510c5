"""Proving with ABC that two circuits behave alike in every cycle.

Elements of one colour have the same mode and start the same. Suppose that their outputs have been
equal so far. ABC shows that their pins then are, for any values, and so they stay equal. The
processor is one such element, so it cannot tell the circuits apart.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from ...errors import BitstreamError
from .circuit import Circuit, Gate, Output, Signal, Storage
from .matching import Matching, Variable

Abc = Callable[[str], str]  # runs commands in the work folder, and gives what they print
Pin = tuple[int, Storage, str]  # 0 in the netlist and 1 in the bitstream


def prove_equivalent(netlist: Circuit, bitstream: Circuit, abc: Abc, work: Path) -> int:
    """Raise BitstreamError unless they are equivalent. Returns how many pins were compared."""
    if faults := netlist.faults + bitstream.faults:
        raise BitstreamError(faults[0])
    matching = Matching(netlist, bitstream)
    while True:
        pairs = list(_pairs(matching))
        example = _counterexample(matching, pairs, abc, work)
        if example is None:
            return len(pairs)
        # Either two elements that differ have one colour, or this finds the fault and raises it.
        if not matching.refine(example):
            raise BitstreamError("ABC finds that the logic is not the netlist's")


def _pairs(matching: Matching) -> Iterator[tuple[Pin, Pin]]:
    """Each element's pins beside those of the first element of its colour."""
    firsts: dict[int, tuple[int, Storage]] = {}
    for side, circuit in enumerate(matching.circuits):
        for element, pins in circuit.pins.items():
            first = firsts.setdefault(matching.colour(element), (side, element))
            if first[1] is not element:
                if pins.keys() != first[1].pins.keys():
                    raise BitstreamError(f"{element.name} has other pins than its counterpart")
                yield from (((*first, pin), (side, element, pin)) for pin in pins)


def _counterexample(
    matching: Matching, pairs: list[tuple[Pin, Pin]], abc: Abc, work: Path
) -> dict[Variable, bool] | None:
    outputs = [n for c in matching.circuits for n in c.nodes if isinstance(n, Output)]
    known = {e for circuit in matching.circuits for e in circuit.pins}
    variables = sorted({matching.variable(n) for n in outputs if n.storage in known})
    names = {variable: f"v{number}" for number, variable in enumerate(variables)}
    for end, file in enumerate(("first.blif", "second.blif")):
        lines = _blif(matching, names, [pair[end] for pair in pairs])
        (work / file).write_text("\n".join(lines), encoding="ascii")
    (work / "example.txt").unlink(missing_ok=True)
    report = abc("miter -c first.blif second.blif; iprove; write_cex -n example.txt")
    if re.search(r"^UNSATISFIABLE", report, re.MULTILINE):
        return None
    if not re.search(r"^SATISFIABLE", report, re.MULTILINE):
        raise BitstreamError(
            f"ABC could not decide whether the bitstream is the netlist:\n{report}"
        )
    ones = set(re.findall(r"(v\d+)(?:@0)?=1", (work / "example.txt").read_text("ascii")))
    return {variable: name in ones for variable, name in names.items()}


def _blif(matching: Matching, names: Mapping[Variable, str], pins: list[Pin]) -> Iterator[str]:
    """The logic before `pins`, which are its outputs in that order."""
    yield ".model logic"
    yield f".inputs {' '.join(names.values())}"
    yield f".outputs {' '.join(f'p{number}' for number in range(len(pins)))}"
    for side, circuit in enumerate(matching.circuits):
        wanted = {n: circuit.pins[e][pin] for n, (s, e, pin) in enumerate(pins) if s == side}
        for signal in _cone(circuit, wanted.values()):
            if isinstance(node := circuit.nodes[signal], Gate):
                yield f".names {' '.join(f's{side}_{each}' for each in (*node.inputs, signal))}"
                yield from _rows(node)
            elif isinstance(node, Output):
                yield f".names {names[matching.variable(node)]} s{side}_{signal}\n1 1"
        yield from (f".names s{side}_{signal} p{number}\n1 1" for number, signal in wanted.items())
    yield ".end\n"


def _cone(circuit: Circuit, signals: Iterable[Signal]) -> list[Signal]:
    cone = set(signals)
    for signal in reversed(circuit.live):
        if signal in cone and isinstance(node := circuit.nodes[signal], Gate):
            cone.update(node.inputs)
    return sorted(cone)


def _rows(gate: Gate) -> Iterator[str]:
    width = len(gate.inputs)
    for row in range(1 << width):
        if gate.table >> row & 1:
            yield f"{row:0{width}b}"[::-1] + " 1" if width else "1"
