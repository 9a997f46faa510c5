"""Times stock libntru and our paths on this processor. It has a meaning only on a board."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..hardware.boards import find_board
from ..ntru import batches
from ..ntru.batches import Engine
from ..ntru.designs import NtruDesign
from ..ntru.overlay import NtruOverlay
from .counts import STOCK, TUNED
from .model import fabric_time, processor_time
from .timed_calls import TimedCalls
from .times import Split, Times
from .workload import Workload

WARM_UP = 5
FEWEST_REPEATS = 3


def time_each(call: Callable[[], object], calls: int) -> list[int]:
    """The nanoseconds of each call, with the freeing of its result."""
    nanoseconds = []
    for _ in range(calls):
        began = time.perf_counter_ns()
        call()
        nanoseconds.append(time.perf_counter_ns() - began)
    return nanoseconds


@dataclass(frozen=True)
class Reading:
    """For one message. Fewer than half need a second attempt, so a single call's median has one."""

    median_us: float
    spread_us: float  # from the first to the third quartile


@dataclass(frozen=True)
class Stopwatch:
    """Each figure takes about `repeats` messages, in at least three calls."""

    work: Workload
    operation: str
    batch: int
    repeats: int

    @property
    def _warm_up(self) -> int:
        return -(-WARM_UP // self.batch)

    @property
    def _calls(self) -> int:
        return self._warm_up + max(FEWEST_REPEATS, -(-self.repeats // self.batch))

    def reading(self, nanoseconds: list[int]) -> Reading:
        """Sum up a run of calls, without those that warmed the caches."""
        quartiles = np.percentile(nanoseconds[self._warm_up :], (25, 50, 75))
        low, median, high = quartiles / 1000 / self.batch
        return Reading(float(median), float(high - low))

    def in_c(self, engine: Engine) -> Reading:
        """Software has no batches of its own, and makes a call for each message."""
        if self.batch == 1:
            calls = TimedCalls(self.work, self.operation, self._calls)
            nanoseconds = calls.singly(engine)
        else:
            calls = TimedCalls(self.work, self.operation, self.batch)
            nanoseconds = [
                calls.together(engine) if engine.link else sum(calls.singly(engine))
                for _ in range(self._calls)
            ]
        calls.check()
        return self.reading(nanoseconds)

    def in_python(self, overlay: NtruOverlay | None) -> Reading:
        """As a user calls it."""
        call = self.work.python_call(self.operation, overlay, self.batch)
        return self.reading(time_each(call, self._calls))


def measure_times(
    overlay: NtruOverlay, design: NtruDesign, stopwatch: Stopwatch, single_cycles: float
) -> Times:
    """Totals are timed, and the fabric's part is counted. The rest is split as the counts are."""
    params, operation, batch = stopwatch.work.keys.params, stopwatch.operation, stopwatch.batch
    stock, tuned = stopwatch.in_c(batches.STOCK), stopwatch.in_c(batches.SOFTWARE)
    with overlay.engine() as engine:
        ours = stopwatch.in_c(engine)
    python_software, python_call = stopwatch.in_python(None), stopwatch.in_python(overlay)
    cycles = single_cycles if batch == 1 else overlay.last_cycles / batch

    def shares(path: str, total_us: float) -> Split:
        return processor_time(find_board(overlay.board), path, params, operation).scaled_to(
            total_us
        )

    fabric = fabric_time(design, overlay.m, overlay.clock_mhz, params, operation, cycles)
    return Times(
        cycles=cycles,
        software=shares(STOCK, stock.median_us),
        tuned=shares(TUNED, tuned.median_us),
        accelerated=fabric + shares(design.counted_path, ours.median_us - fabric.total),
        software_spread_us=stock.spread_us,
        accelerated_spread_us=ours.spread_us,
        python_software_us=python_software.median_us,
        python_call_us=python_call.median_us,
    )
