"""What the model and the stopwatch both report for one point."""

import math
import operator
from dataclasses import astuple, dataclass

from ..ntru.libntru.parameter_sets import ParameterSet
from .workload import MULTIPLICATIONS


@dataclass(frozen=True)
class Split:
    """A message's microseconds, by stage."""

    multiplication: float
    hashing: float
    other: float
    transfer: float = 0.0

    @property
    def total(self) -> float:
        """The whole call."""
        return self.multiplication + self.hashing + self.other + self.transfer

    def __add__(self, more: "Split") -> "Split":
        return Split(*map(operator.add, astuple(self), astuple(more)))

    def __mul__(self, factor: float) -> "Split":
        return Split(*(part * factor for part in astuple(self)))

    def scaled_to(self, total: float) -> "Split":
        """The same shares of another total."""
        return self * (total / self.total)


@dataclass(frozen=True)
class Times:
    """One message's three ways from C, and two from Python. A model has no spread."""

    cycles: float
    software: Split
    tuned: Split
    accelerated: Split
    software_spread_us: float = math.nan
    accelerated_spread_us: float = math.nan
    python_software_us: float = math.nan
    python_call_us: float = math.nan


def multiplier_cycles(params: ParameterSet, m: int, operation: str) -> int:
    """The cycles in which the units add or subtract."""
    return MULTIPLICATIONS[operation] * math.ceil(params.n / m) * params.weight
