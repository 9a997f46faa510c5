"""Turns counted instructions, simulated cycles and bus traffic into time on a board.

docs/timing-model.md gives the source of each constant.
"""

import math
from dataclasses import dataclass, replace

from ..hardware.boards import BOARDS, PYNQ_Z2, ULTRA96, ZYNQ_7000, ZYNQ_ULTRASCALE, Board
from ..ntru.designs import NtruDesign
from ..ntru.libntru.parameter_sets import ParameterSet
from .counts import FROM_C, FROM_PYTHON, OVERLAPPED, STOCK, TUNED, WHOLE, Counts, counts_of
from .times import Split, Times, multiplier_cycles

LINE_BYTES = 32
GETRANDOM_BYTES = 32  # that the cost of a call covers


@dataclass(frozen=True)
class Costs:
    """A board's constants."""

    arch: str
    instructions_per_cycle: float
    register_read_cycles: float  # of the fabric clock
    register_write_cycles: float
    uncached_load_ns: float
    uncached_store_ns_per_byte: float
    getrandom_us: float
    python_instructions_per_cycle: float = 0.4
    random_byte_ns: float = 50
    system_call_us: float = 3.3
    cache_miss_ns: float = 100
    fresh_line_ns: float = 68
    sync_us: float = 10
    synced_line_ns: float = 60
    assumed_from: Board | None = None  # whose they are, if nothing was fitted to this board


_FITTED = {
    PYNQ_Z2: Costs("armhf", 1.08, 23, 23, 125, 0.6, 5),
    ULTRA96: Costs("arm64", 1.35, 112.5, 7.5, 125, 0.6, 2, 0.5),
}
_LENDERS = {ZYNQ_7000: PYNQ_Z2, ZYNQ_ULTRASCALE: ULTRA96}


def _costs(board: Board) -> Costs:
    lender = _LENDERS[board.family]
    return _FITTED.get(board, replace(_FITTED[lender], assumed_from=lender))


COSTS = {board: _costs(board) for board in BOARDS.values()}


@dataclass(frozen=True)
class Activity:
    """What the simulator saw of one call. It is the same at every clock."""

    cycles: float  # for each message
    batch: int = 1
    attempts: float = 1  # for each message


def c_time(board: Board, counts: Counts, clock_mhz: float = math.inf) -> Split:
    """What our C and libntru spend. Only with a clock does it include their register accesses."""
    costs = COSTS[board]
    per_us = costs.instructions_per_cycle * board.cpu_mhz
    more_random_bytes = max(0, counts.random_bytes - GETRANDOM_BYTES * counts.getrandom_calls)
    random_us = counts.getrandom_calls * costs.getrandom_us
    random_us += more_random_bytes * costs.random_byte_ns / 1000
    buffers_ns = (
        counts.uncached_loads * costs.uncached_load_ns
        + counts.uncached_stored_bytes * costs.uncached_store_ns_per_byte
        + counts.synced_bytes / LINE_BYTES * costs.synced_line_ns
    )
    memory_us = _memory_us(costs, counts.cache_misses, counts.fresh_lines)
    kernel_us = counts.system_calls * costs.system_call_us + counts.syncs * costs.sync_us
    bus_cycles = (
        counts.register_reads * costs.register_read_cycles
        + counts.register_writes * costs.register_write_cycles
    )
    driver_us = buffers_ns / 1000 + kernel_us + bus_cycles / clock_mhz
    return Split(
        multiplication=counts.multiplication / per_us,
        hashing=counts.hashing / per_us,
        other=counts.other / per_us + random_us + memory_us,
        transfer=counts.transfer / per_us + driver_us,
    )


def python_time(board: Board, counts: Counts) -> float:
    """What is spent outside them."""
    costs = COSTS[board]
    return (
        counts.python_instructions / (costs.python_instructions_per_cycle * board.cpu_mhz)
        + counts.python_system_calls * costs.system_call_us
        + _memory_us(costs, counts.python_cache_misses, counts.python_fresh_lines)
    )


def _memory_us(costs: Costs, misses: float, fresh_lines: float) -> float:
    return (misses * costs.cache_miss_ns + fresh_lines * costs.fresh_line_ns) / 1000


def processor_time(board: Board, path: str, params: ParameterSet, operation: str) -> Split:
    """The time of a call from C in which it is not waiting for the fabric or its registers."""
    split = c_time(board, counts_of(COSTS[board].arch, path, params.name, operation))
    if path == TUNED:  # its copies to and from libntru's types cross no bus
        return Split(split.multiplication, split.hashing, split.other + split.transfer)
    return split


def fabric_time(
    design: NtruDesign,
    m: int,
    clock_mhz: float,
    params: ParameterSet,
    operation: str,
    cycles: float,
) -> Split:
    """The cycles of the RTL's counter, by stage."""
    multiplying = min(cycles, multiplier_cycles(params, m, operation)) / clock_mhz
    rest = cycles / clock_mhz - multiplying
    if design.whole_scheme:  # whose DMA runs under its hashing and packing
        return Split(multiplying, hashing=rest, other=0)
    return Split(multiplying, hashing=0, other=0, transfer=rest)


def model_times(
    board: Board,
    design: NtruDesign,
    m: int,
    clock_mhz: float,
    params: ParameterSet,
    operation: str,
    activity: Activity,
) -> Times:
    """For one message. The processor, the bus and the fabric take turns, or else overlap."""
    batch, attempts, path = activity.batch, activity.attempts, design.counted_path
    fabric = fabric_time(design, m, clock_mhz, params, operation, activity.cycles)

    def counts(path: str, caller: str, part: str = WHOLE) -> Counts:
        point = (COSTS[board].arch, path, params.name, operation)
        if caller == FROM_C and batch > 1:
            return counts(path, FROM_PYTHON, part).of_c()
        return counts_of(*point, caller, batch, part).retried(attempts)

    def each_us(counts: Counts) -> float:
        return (c_time(board, counts, clock_mhz).total + python_time(board, counts)) / batch

    def call_us(caller: str) -> float:
        whole = counts(path, caller)
        hidden_us = min(each_us(counts(path, caller, OVERLAPPED)), fabric.total)
        if design.engines > 1 and batch > 1:  # a pipeline is not full at its start or at its end
            hidden_us *= 1 - 2 / max(2, whole.transfers)
        return each_us(whole) + fabric.total - hidden_us

    stages = c_time(board, counts(path, FROM_C), clock_mhz) * (1 / batch) + fabric
    return Times(
        cycles=activity.cycles,
        software=processor_time(board, STOCK, params, operation) * attempts,
        tuned=processor_time(board, TUNED, params, operation) * attempts,
        accelerated=stages.scaled_to(call_us(FROM_C)),
        # Software is spared its cache misses, as libntru's are in the fitted rate.
        python_software_us=each_us(counts(STOCK, FROM_PYTHON).without_footprint()),
        python_call_us=call_us(FROM_PYTHON),
    )
