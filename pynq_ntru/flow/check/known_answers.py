"""Running a design's known answers on a circuit, through pynq and the drivers that a board uses."""

from pathlib import Path
from typing import Any

from ...drivers.overlay import FabricOverlay
from ...errors import BitstreamError, OverlayError
from ...hardware.boards import PYNQ_Z2
from ...hardware.designs import Design
from ...sim.host import SimulatedHost
from .circuit import Circuit
from .interpreter import simulator_of


class CircuitHost(SimulatedHost):
    """A simulated Pynq-Z2 whose fabric is `circuit`, whatever design is asked for."""

    def __init__(self, circuit: Circuit) -> None:
        super().__init__(PYNQ_Z2)
        self._circuit = circuit

    def library(self, design: Design, m: int) -> Path:
        return simulator_of(self._circuit, design.stem(m))


def run_known_answers(circuit: Circuit, design: Design, m: int, *, thorough: bool = True) -> str:
    """Raise BitstreamError unless `circuit` does all that the design should. Says what was run."""
    try:
        fpga: FabricOverlay[Any] = FabricOverlay.on_host(CircuitHost(circuit), design, m)
        with fpga:
            return fpga.check_thoroughly() if thorough else "the known answers of every load"
    except OverlayError as error:
        raise BitstreamError(f"when it is run, {error}") from error
