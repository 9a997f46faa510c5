"""The modelled time of one call from Python on a Pynq-Z2, for the schemes other than NTRUEncrypt.

`make counts` recorded each call's instructions and cycles. docs/timing-model.md has the method.
"""

import csv
import math
from collections import defaultdict
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

from ..errors import NtruError
from ..hardware.boards import PYNQ_Z2
from .counts import Counts
from .model import c_time, python_time

COUNTS_FOLDER = Path(__file__).with_name("scheme_counts")
KEY_COLUMNS = ("path", "m", "params", "operation", "part", "cycles")
SOFTWARE = "software"  # any other path is a design


def _processor_us(counts: Counts, clock_mhz: float) -> float:
    return c_time(PYNQ_Z2, counts, clock_mhz).total + python_time(PYNQ_Z2, counts)


@dataclass(frozen=True)
class Call:
    """With its key prepared, and its data in the cache."""

    m: int
    cycles: int
    counts: Counts
    overlaps: tuple[tuple[int, Counts], ...]  # a transfer's cycles, and the work done during it

    def microseconds(self, clock_mhz: float = math.inf) -> float:
        """Work is hidden only up to the length of the transfer that it is done during."""
        total_us = _processor_us(self.counts, clock_mhz) + self.cycles / clock_mhz
        for cycles, work in self.overlaps:
            total_us -= min(cycles / clock_mhz, _processor_us(work, clock_mhz))
        return total_us

    @property
    def amdahl_limit(self) -> float:
        """Of a call in software: its acceleration if the stage `multiplication` took no time."""
        whole_us = self.microseconds()
        return whole_us / (whole_us - c_time(PYNQ_Z2, self.counts).multiplication)


@cache
def counted_calls() -> dict[tuple[str, str, str], Call]:
    """By set, operation and path."""
    calls = {}
    for path in sorted(COUNTS_FOLDER.glob("*.csv")):
        rows = defaultdict(list)
        for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines()[2:]):
            counts = Counts(**{field.name: int(row[field.name]) for field in fields(Counts)})
            key = row["params"], row["operation"], row["path"], int(row["m"])
            rows[key].append((int(row["cycles"]), counts.without_footprint()))
        for (params, operation, design, m), (whole, *overlaps) in rows.items():
            calls[params, operation, design] = Call(m, *whole, tuple(overlaps))
    return calls


def counted_call(params: str, operation: str, path: str = SOFTWARE) -> Call:
    """One of them."""
    if (call := counted_calls().get((params, operation, path))) is None:
        raise NtruError(f"{operation} of {params} was not counted for {path}: run `make counts`")
    return call
