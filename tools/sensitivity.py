"""How the headline figures move when one of the timing model's constants is twice as bad."""

from collections.abc import Iterator
from dataclasses import replace
from unittest.mock import patch

import pandas as pd

from pynq_ntru import PARAMETER_SETS
from pynq_ntru.hardware.boards import PYNQ_Z2
from pynq_ntru.ntru.designs import DESIGNS
from pynq_ntru.study.counts import FROM_PYTHON, counts_of
from pynq_ntru.study.model import COSTS, Activity, Costs, model_times
from pynq_ntru.study.workload import mean_attempts

HP_LATENCY_CYCLES = 30 + 20  # a read and a write, as in sim/memory_port.hpp
DOUBLED = {
    "`getrandom`, a call (assumed)": "getrandom_us",
    "`getrandom`, a further byte (assumed)": "random_byte_ns",
    "A sync (assumed)": "sync_us",
    "A synced line (assumed)": "synced_line_ns",
    "Another system call": "system_call_us",
    "A cache miss": "cache_miss_ns",
    "A line of new memory": "fresh_line_ns",
    "An uncached load": "uncached_load_ns",
}


def cases() -> Iterator[tuple[str, Costs, int]]:
    """What is doubled, the constants then, and the cycles added to each transfer."""
    costs = COSTS[PYNQ_Z2]
    yield "Nothing", costs, 0
    slower = replace(costs, python_instructions_per_cycle=costs.python_instructions_per_cycle / 2)
    yield "A Python instruction (assumed)", slower, 0
    yield "The HP port's latency, once a transfer (assumed)", costs, HP_LATENCY_CYCLES
    for what, name in DOUBLED.items():
        yield what, replace(costs, **{name: 2 * getattr(costs, name)}), 0


def worst_acceleration(rows: pd.DataFrame, costs: Costs, more_cycles: int) -> float:
    """From Python, over the rows of a Pynq-Z2's sweep."""
    factors = []
    with patch.dict(COSTS, {PYNQ_Z2: costs}):
        for row in rows.to_dict("records"):
            params, operation, batch = PARAMETER_SETS[row["params"]], row["operation"], row["batch"]
            call = (costs.arch, row["design"], params.name, operation, FROM_PYTHON, batch)
            cycles = row["cycles"] + more_cycles * counts_of(*call).transfers / batch
            activity = Activity(cycles, batch, mean_attempts(params, operation, batch))
            point = (DESIGNS[row["design"]], row["m"], row["clock_mhz"], params, operation)
            times = model_times(PYNQ_Z2, *point, activity)
            factors.append(times.python_software_us / times.python_call_us)
    return min(factors)
