"""Turns counted instructions, simulated cycles and bus traffic into time on a board.

docs/timing-model.md gives the source of each constant.
"""

from dataclasses import dataclass, replace

from ..hardware.boards import BOARDS, PYNQ_Z2, ULTRA96, ZYNQ_7000, ZYNQ_ULTRASCALE, Board
from ..ntru.designs import NtruDesign
from ..ntru.libntru.parameter_sets import ParameterSet
from .counts import STOCK, TUNED, Counts, counts_of
from .times import Split, Times, multiplier_cycles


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
    assumed_from: Board | None = None  # whose they are, if nothing was fitted to this board


_FITTED = {
    PYNQ_Z2: Costs("armhf", 1.08, 23, 23, 125, 0.6, 5),
    ULTRA96: Costs("arm64", 1.35, 112.5, 7.5, 125, 0.6, 2),
}
_LENDERS = {ZYNQ_7000: PYNQ_Z2, ZYNQ_ULTRASCALE: ULTRA96}


def _costs(board: Board) -> Costs:
    lender = _LENDERS[board.family]
    return _FITTED.get(board, replace(_FITTED[lender], assumed_from=lender))


COSTS = {board: _costs(board) for board in BOARDS.values()}


@dataclass(frozen=True)
class Activity:
    """What the fabric saw of one call. It is the same at every clock."""

    cycles: int
    register_reads: int  # STATUS apart
    register_writes: int


def processor_time(board: Board, path: str, params: ParameterSet, operation: str) -> Split:
    """The time in which the processor is not waiting for the fabric or its registers."""
    costs, counts = COSTS[board], _counts(board, path, params, operation)
    per_us = costs.instructions_per_cycle * board.cpu_mhz
    uncached_ns = (
        counts.uncached_loads * costs.uncached_load_ns
        + counts.uncached_stored_bytes * costs.uncached_store_ns_per_byte
    )
    split = Split(
        multiplication=counts.multiplication / per_us,
        hashing=counts.hashing / per_us,
        other=counts.other / per_us + counts.system_calls * costs.getrandom_us,
        transfer=counts.transfer / per_us + uncached_ns / 1000,
    )
    if path == TUNED:  # its copies to and from libntru's types cross no bus
        return Split(split.multiplication, split.hashing, split.other + split.transfer)
    return split


def _counts(board: Board, path: str, params: ParameterSet, operation: str) -> Counts:
    return counts_of(COSTS[board].arch, path, params.name, operation)


def fabric_time(
    design: NtruDesign, m: int, clock_mhz: float, params: ParameterSet, operation: str, cycles: int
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
    """The processor, the bus and the fabric take turns, so their times add up."""
    costs = COSTS[board]
    reads = activity.register_reads + _counts(board, design.name, params, operation).status_reads
    bus_cycles = (
        reads * costs.register_read_cycles + activity.register_writes * costs.register_write_cycles
    )
    processor = processor_time(board, design.name, params, operation)
    fabric = fabric_time(design, m, clock_mhz, params, operation, activity.cycles)
    return Times(
        cycles=activity.cycles,
        software=processor_time(board, STOCK, params, operation),
        tuned=processor_time(board, TUNED, params, operation),
        accelerated=processor + fabric + Split(0, 0, 0, transfer=bus_cycles / clock_mhz),
    )
