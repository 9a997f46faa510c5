"""Turns a sweep's arguments into checked lists, before anything is built or loaded."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

from ..arguments import as_integer, as_positive, items_of
from ..errors import ArgumentError
from ..hardware.boards import Board
from ..ntru.designs import NtruDesign
from ..ntru.libntru.parameter_sets import ParameterSet
from .workload import MAX_BATCH, OPERATIONS

MAX_VALUES = 1000  # of one argument
MAX_ROWS = 1_000_000

T = TypeVar("T")


def as_list(values: Any, what: str, check: Callable[[Any], T]) -> list[T]:
    """One value or several, each checked, and each once."""
    items = items_of(values)
    checked = [
        check(value) for value in islice([values] if items is None else items, MAX_VALUES + 1)
    ]
    if not 1 <= len(checked) <= MAX_VALUES:
        raise ArgumentError(f"{what} takes from 1 to {MAX_VALUES} values")
    return list(dict.fromkeys(checked))


def as_clock(value: object) -> float:
    """Any frequency. Whether a board can reach it is for the point to report."""
    return as_positive(value, "clock_mhz")


def as_batch(value: object) -> int:
    """The number of messages in one call."""
    return as_integer(value, "batch", 1, MAX_BATCH)


@dataclass(frozen=True)
class Plan:
    """Every combination of these is a point."""

    overlays: list[tuple[NtruDesign, int]]
    boards: list[Board]
    clocks_mhz: list[float]
    sets: list[ParameterSet]
    batches: list[int] = field(default_factory=lambda: [1])
    estimate_area: bool = False

    def __post_init__(self) -> None:
        names = [design.name for design in {design for design, _ in self.overlays}]
        for name in names:
            if names.count(name) > 1:
                raise ArgumentError(f"design holds two variants named {name}")
        if self.rows > MAX_ROWS:
            raise ArgumentError(f"this sweep has {self.rows:,} rows; the limit is {MAX_ROWS:,}")

    @property
    def rows(self) -> int:
        """The length of the finished table."""
        points = len(self.overlays) * len(self.boards) * len(self.clocks_mhz) * len(self.sets)
        return points * len(self.batches) * len(OPERATIONS)
