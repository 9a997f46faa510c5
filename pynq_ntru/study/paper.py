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

# The whole system on a Zynq-7000, under Vivado, for MAIN_SET alone.
AREA_M = 8
AREA = {"lite": {"luts": 1094, "bram_tiles": 8.5}, "stream": {"luts": 4346, "bram_tiles": 10.5}}


def core_cycles(params: ParameterSet, m: int) -> int:
    """Its multiplication, which also spends a cycle on each zero coefficient."""
    return math.ceil(params.n / m) * params.weight + params.n - params.weight


def stream_cycles(params: ParameterSet, m: int) -> int:
    """The same, with loading and reading over AXI4-Stream."""
    return core_cycles(params, m) + params.n


def modelled_acceleration(
    board: Board, design: str, m: int, clock_mhz: float, params: ParameterSet
) -> float:
    """What our model says of its architecture: stock libntru, with only the multiplier replaced."""
    stock, costs = processor_time(board, STOCK, params, "encrypt"), COSTS[board]
    if design == "stream":
        offloaded = stream_cycles(params, m) / clock_mhz + DMA_DRIVER_US
    else:
        # Two coefficients take an address and a data write to load, and an address and a read back.
        bus_cycles = params.n / 2 * (3 * costs.register_write_cycles + costs.register_read_cycles)
        offloaded = (core_cycles(params, m) + bus_cycles) / clock_mhz
    return stock.total / (stock.total - stock.multiplication + offloaded)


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
