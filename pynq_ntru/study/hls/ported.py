"""The software's plain loops, compiled as they stand: running them, and their recorded figures."""

import csv
from pathlib import Path

import numpy as np

from ...arguments import as_integer, look_up
from ...drivers.ip import PacketDriver
from ...drivers.overlay import FabricOverlay
from ...errors import OverlayError
from ...hardware.boards import PYNQ_Z2
from ...hardware.designs import Design
from ...ntru.multiply import first_difference
from .subjects import SUBJECTS

RECORD = Path(__file__).with_name("ported.csv")
_MOST_CYCLES = 10_000_000


class PortedDriver(PacketDriver):
    """A ported loop takes and gives one number in each word."""

    bindto = tuple({subject.ported.vlnv for subject in SUBJECTS.values()})

    def check_known_answers(self) -> None:
        """Left to `run_ported`, which checks the one answer that it asks for."""


def run_ported(accelerator: str, seed: int = 0) -> int:
    """Compile the plain loop of the "multiplier" or the "NTT", and give its cycles for one call.

    It runs in simulation, on operands drawn from `seed`, and its answer must be numpy's.
    """
    from ...sim.host import SimulatedHost

    subject = look_up(SUBJECTS, accelerator, "accelerator")
    case = subject.case(as_integer(seed, "seed", 0, 2**64))
    with FabricOverlay[PortedDriver].on_host(SimulatedHost(PYNQ_Z2), subject.ported, 1) as fpga:
        with fpga.call() as driver:
            found = driver.exchange(case.ported_request, len(case.expected), _MOST_CYCLES)
        whole = f"the answer of {subject.ported.name}"
        if mistake := first_difference(case.expected, found.astype(np.int64), "number", whole):
            raise OverlayError(mistake)
        return fpga.last_cycles


def recorded(design: Design) -> dict[str, str]:
    """What `python -m tools.hls_table` found, so that a reader needs neither tools nor patience."""
    rows = csv.DictReader(RECORD.read_text(encoding="utf-8").splitlines())
    return next((row for row in rows if row["design"] == design.name), {})
