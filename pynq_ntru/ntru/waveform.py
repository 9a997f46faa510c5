"""Records every signal of the RTL through one multiplication."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from ..atomic import atomic_output
from ..drivers.ip import describe_to_c
from ..errors import OverlayError
from ..native import ffi, lib
from ..scratch import scratch_folder
from ..sim.builder import simulator_library
from ..sim.fabric import SimulatedFabric
from ..sim.memory import Memory
from .designs import NtruDesign, find_design
from .multiply import attempt, mistake_in
from .packets import Q
from .ring import Coefficients, as_operands
from .status import raise_for

_SCOPES_ABOVE_THE_DESIGN = 2  # Verilator's own, and the top module


@dataclass(frozen=True, repr=False)
class Waveform:
    """What a design did."""

    product: Coefficients
    vcd: str
    signals: Mapping[str, list[int]]  # such as "engine.core.term_valid": a value for each cycle
    mistake: str = ""  # what is wrong with the product, if anything

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write a VCD file, for GTKWave or Surfer."""
        with atomic_output(path, force=force) as file:
            file.write(self.vcd.encode())


def _names_by_code(header: str) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    scopes: list[str] = []
    for words in map(str.split, header.splitlines()):
        match words:
            case ["$scope", _, name, *_]:
                scopes.append(name)
            case ["$upscope", *_]:
                scopes.pop()
            case ["$var", _, _, code, name, *_]:
                path = ".".join([*scopes[_SCOPES_ABOVE_THE_DESIGN:], name])
                names.setdefault(code, []).append(path.replace("(", "[").replace(")", "]"))
    return names


def _sample(vcd: str) -> dict[str, list[int]]:
    """Each signal just before each rising edge, which the bench puts at odd times."""
    header, _, changes = vcd.partition("$enddefinitions $end")
    names = _names_by_code(header)
    now = dict.fromkeys(names, 0)
    samples: dict[str, list[int]] = {code: [] for code in names}
    for line in filter(None, changes.splitlines()):
        if line[0] == "b":
            bits, code = line[1:].split()
            now[code] = int(bits, 2)
        elif line[0] in "01":
            now[line[1:]] = int(line[0])
        elif line[0] == "#" and int(line[1:]) % 2:
            for code, value in now.items():
                samples[code].append(value)
    return {name: samples[code] for code, aliases in names.items() for name in aliases}


def _connect(simulator: SimulatedFabric, design: NtruDesign, m: int, *buffers: Any) -> Any:
    fabric = ffi.new("struct fabric *")
    entry_points = (ffi.cast("void *", address) for address in simulator.entry_points())
    fabric.read, fabric.write, fabric.simulator = entry_points
    describe_to_c(fabric, design, m, *buffers)
    raise_for(lib.fabric_clear(fabric, False), fabric)
    return fabric


def record_multiplication(
    big: ArrayLike,
    ternary: ArrayLike,
    m: int = 4,
    *,
    design: str | NtruDesign = "stream",
    q: int = Q,
) -> Waveform:
    """Run a simulator of its own, so that a loaded overlay stays. Meant for small operands.

    A wrong product is recorded like a right one, and the waveform's `mistake` describes it.
    """
    found = find_design(design)
    units, q, memory = found.units(m), found.modulus(q), Memory()
    operands = as_operands(big, ternary, q)
    simulator = SimulatedFabric(simulator_library(found, units, trace=True), memory)
    buffers = [memory.allocate(found.buffer_words, "u8", None) for _ in range(2)]
    fabric = _connect(simulator, found, units, *buffers)
    with scratch_folder() as folder:
        path = folder / "multiplication.vcd"
        simulator.trace(path)
        try:
            status, product = attempt(fabric, *operands, q)
        finally:
            simulator.trace(None)
        vcd = path.read_text(encoding="ascii")
    mistake = ""
    try:
        raise_for(status, fabric)
    except OverlayError as error:
        mistake = str(error)
    if status in (lib.STATUS_OK, lib.STATUS_WRONG_RESULT):
        mistake = mistake_in(product, *operands, q) or mistake
    return Waveform(product, vcd, _sample(vcd), mistake)
