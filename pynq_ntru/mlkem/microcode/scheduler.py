"""Orders a program's steps so that the units overlap, and finds what each must wait for."""

from collections.abc import Iterable, Iterator, Sequence

from .encoding import Unit
from .steps import Step

# How many instructions a unit can have under way, and the cycles between two of them.
_DEPTHS = {**dict.fromkeys(Unit, 1), Unit.TRANSFORM: 3, Unit.MULTIPLY: 2}
_PIPELINED_CYCLES = 131


def _must_follow(step: Step, earlier: Step) -> bool:
    """Whether `step` may start only once `earlier` has finished."""
    if step.unit == earlier.unit == Unit.MULTIPLY:
        return False  # it writes each pair of a sum before the next product reads it
    return bool(earlier.writes & (step.reads | step.writes) or earlier.reads & step.writes)


def _by_start(program: Sequence[Step]) -> list[Step]:
    """In the order in which they could start, if each unit had a sequencer to itself."""
    starts: dict[Step, int] = {}
    free = dict.fromkeys(Unit, 0)
    for step in program:
        ends = (
            start + other.latency for other, start in starts.items() if _must_follow(step, other)
        )
        starts[step] = start = max([free[step.unit], *ends])
        free[step.unit] = start + (_PIPELINED_CYCLES if _DEPTHS[step.unit] > 1 else step.latency)
    return sorted(program, key=starts.__getitem__)


def schedule(program: Iterable[Step]) -> Iterator[tuple[Step, dict[Unit, int]]]:
    """Each step, with how many instructions each unit may have unfinished when it starts."""
    issued: dict[Unit, list[Step]] = {unit: [] for unit in Unit}
    for step in _by_start(list(program)):
        limits = {step.unit: _DEPTHS[step.unit] - 1}
        for unit, earlier in issued.items():
            # A unit finishes in order, so all but its last few are known to be done.
            for since, other in enumerate(earlier[::-1][: _DEPTHS[unit]]):
                if _must_follow(step, other):
                    limits[unit] = since
                    break
        issued[step.unit].append(step)
        yield step, limits
