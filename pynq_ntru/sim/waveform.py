"""Records every signal of the RTL through one multiplication."""

import os
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from .._native import ffi, lib
from ..atomic import atomic_output
from ..drivers.multiply import multiply
from ..hardware.designs import DESIGNS
from ..libntru.batches import Engine
from ..libntru.caller import raise_for
from ..ring import Coefficients, as_operands
from .builder import simulator_library
from .fabric import SimulatedFabric
from .memory import Memory

_DESIGN = DESIGNS["stream"]
_SCOPES_ABOVE_THE_DESIGN = 2  # Verilator's own, and the top module


@dataclass(frozen=True, repr=False)
class Waveform:
    """What the `stream` design did."""

    product: Coefficients
    vcd: str
    signals: Mapping[str, list[int]]  # such as "engine.core.term_valid": a value for each cycle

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


def _connect(simulator: SimulatedFabric, m: int, request: Any, response: Any) -> Any:
    fabric = ffi.new("struct fabric *")
    entry_points = (ffi.cast("void *", address) for address in simulator.entry_points())
    fabric.read, fabric.write, fabric.simulator = entry_points
    fabric.design, fabric.units, fabric.buffer_words = _DESIGN.code, m, len(request)
    fabric.request = ffi.cast("uint64_t *", request.ctypes.data)
    fabric.response = ffi.cast("uint64_t *", response.ctypes.data)
    fabric.request_address = request.device_address
    fabric.response_address = response.device_address
    raise_for(lib.fabric_clear(fabric, False), fabric)
    return fabric


def record_multiplication(big: ArrayLike, ternary: ArrayLike, m: int = 4) -> Waveform:
    """Run a simulator of its own, so that a loaded overlay stays. Meant for small operands."""
    operands, units, memory = as_operands(big, ternary), _DESIGN.units(m), Memory()
    simulator = SimulatedFabric(simulator_library(_DESIGN, units, trace=True), memory)
    buffers = [memory.allocate(lib.MULTIPLIER_PACKET_WORDS, "u8", None) for _ in range(2)]
    engine = Engine(lib.ENGINE_FABRIC, _connect(simulator, units, *buffers), verify=True)
    with tempfile.TemporaryDirectory(prefix="pynq-ntru-") as folder:
        path = Path(folder, "multiplication.vcd")
        simulator.trace(path)
        try:
            product = multiply(engine, *operands)
        finally:
            simulator.trace(None)
        vcd = path.read_text(encoding="ascii")
    return Waveform(product, vcd, _sample(vcd))
