"""The published results that the plots compare with, and the model applied to their design.

Sánchez-Solano et al., Sensors 22(5) 2057, 2022. Its figures were measured on boards, and are for
encryption only.
"""

import math
from dataclasses import dataclass

import pandas as pd

from ..hardware.boards import PYNQ_Z2, ULTRA96, Board
from ..ntru.libntru.parameter_sets import PARAMETER_SETS, ParameterSet
from .counts import STOCK
from .model import COSTS, processor_time

MAIN_SET = "EES541EP1"
DMA_DRIVER_US = 80  # fitted: one call of its driver for Xilinx's AXI DMA


@dataclass(frozen=True)
class Factor:
    """An acceleration on MAIN_SET, or the lowest and highest over all 12 sets."""

    board: Board
    design: str
    m: int
    clock_mhz: float
    published: tuple[float] | tuple[float, float]

    @property
    def is_range(self) -> bool:
        """True if it covers all sets. The model was fitted to none of those."""
        return len(self.published) == 2


FACTORS = (
    Factor(PYNQ_Z2, "lite", 2, 100, (1.05,)),
    Factor(PYNQ_Z2, "lite", 10, 100, (1.48,)),
    Factor(PYNQ_Z2, "stream", 10, 125, (2.25,)),
    Factor(PYNQ_Z2, "stream", 40, 125, (2.5,)),
    Factor(PYNQ_Z2, "lite", 8, 125, (1.7, 2.8)),
    Factor(PYNQ_Z2, "stream", 6, 125, (2.0, 3.1)),
    Factor(ULTRA96, "stream", 6, 250, (1.0, 1.7)),
)

# Its Table 2: the IP block and the whole system, under Vivado, for MAIN_SET alone.
AREA_M = 8
RESOURCES = {
    system: dict(zip(("luts", "memory_luts", "ffs", "bram_tiles"), counts, strict=True))
    for system, counts in {
        (PYNQ_Z2, "lite", "ip"): (743, 0, 195, 8.5),
        (PYNQ_Z2, "stream", "ip"): (603, 0, 90, 8.5),
        (PYNQ_Z2, "lite", "overlay"): (1094, 60, 652, 8.5),
        (PYNQ_Z2, "stream", "overlay"): (4346, 618, 5388, 10.5),
        (ULTRA96, "lite", "ip"): (637, 0, 194, 8.5),
        (ULTRA96, "stream", "ip"): (517, 0, 90, 8.5),
        (ULTRA96, "lite", "overlay"): (3094, 203, 2879, 8.5),
        (ULTRA96, "stream", "overlay"): (6343, 934, 8108, 10.5),
    }.items()
}
AREA = {design: RESOURCES[PYNQ_Z2, design, "overlay"] for design in ("lite", "stream")}


def bram_tiles(design: str, m: int, part: str) -> float:
    """Each of its units takes one more tile: its text has 7.5% of 140 tiles for M = 10."""
    return RESOURCES[PYNQ_Z2, design, part]["bram_tiles"] + m - AREA_M


def core_cycles(params: ParameterSet, m: int) -> int:
    """Its multiplication, which also spends a cycle on each zero coefficient."""
    return math.ceil(params.n / m) * params.weight + params.n - params.weight


def stream_cycles(params: ParameterSet, m: int) -> int:
    """The same, with loading and reading over AXI4-Stream."""
    return core_cycles(params, m) + params.n


def multiplication_us(
    board: Board, design: str, m: int, clock_mhz: float, params: ParameterSet
) -> float:
    """What our model says of one multiplication in its architecture, with the transfers."""
    if design == "stream":
        return stream_cycles(params, m) / clock_mhz + DMA_DRIVER_US
    # Two coefficients take an address and a data write to load, and an address and a read back.
    costs = COSTS[board]
    bus_cycles = params.n / 2 * (3 * costs.register_write_cycles + costs.register_read_cycles)
    return (core_cycles(params, m) + bus_cycles) / clock_mhz


def encryption_us(
    board: Board, design: str, m: int, clock_mhz: float, params: ParameterSet
) -> float:
    """The same of an encryption: stock libntru, with only the multiplier replaced."""
    stock = processor_time(board, STOCK, params, "encrypt")
    return (
        stock.total - stock.multiplication + multiplication_us(board, design, m, clock_mhz, params)
    )


def modelled_acceleration(
    board: Board, design: str, m: int, clock_mhz: float, params: ParameterSet
) -> float:
    """The same, over stock libntru."""
    stock = processor_time(board, STOCK, params, "encrypt")
    return stock.total / encryption_us(board, design, m, clock_mhz, params)


def calibration() -> pd.DataFrame:
    """Each published acceleration, beside the model's figure for the same architecture."""
    rows = []
    for factor in FACTORS:
        point = (factor.board, factor.design, factor.m, factor.clock_mhz)
        by_set = {name: modelled_acceleration(*point, p) for name, p in PARAMETER_SETS.items()}
        modelled = {MAIN_SET: by_set[MAIN_SET]}
        if factor.is_range:
            modelled = {"worst set": min(by_set.values()), "best set": max(by_set.values())}
        for (sets, ours), theirs in zip(modelled.items(), factor.published, strict=True):
            error = 100 * (ours / theirs - 1)
            rows.append(
                (factor.board.name, *point[1:], sets, theirs, ours, error, not factor.is_range)
            )
    point_columns = ["board", "design", "m", "clock_mhz", "params"]
    return pd.DataFrame(rows, columns=[*point_columns, "paper", "model", "error_percent", "fitted"])
