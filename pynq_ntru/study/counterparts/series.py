"""The series that the figures draw. Each says whose it is, and where its values come from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from ...hardware.boards import PYNQ_Z2, Board
from ...ntru.libntru.parameter_sets import PARAMETER_SETS, ParameterSet
from .. import paper
from ..plots.canvas import doubts
from ..table import MEASURED, MODELLED
from .evidence import M_FOR_ALL_SETS, Evidence

OURS, THEIR_DESIGN, THEIRS, STOCK = "ours", "paper's design", "paper", "stock libntru"
SIMULATED, ESTIMATED, ROUTED = "simulated", "estimated by Yosys", "placed and routed"
IN_VIVADO = "reported by Vivado"
BY_M, BY_SET = "m", "params"

Model = Callable[[Board, str, int, float, ParameterSet], float]


@dataclass(frozen=True)
class Series:
    """Values by M or by parameter set. Series of one `name` share a colour."""

    name: str
    whose: str
    basis: str
    values: dict[Any, float]
    doubts: dict[Any, str] = field(default_factory=dict)  # about the clock, where there are any


@dataclass(frozen=True)
class Run:
    """One design's encryptions on one board at one clock, along M or along the sets."""

    board: Board
    design: str
    along: str
    rows: pd.DataFrame

    @classmethod
    def of(cls, evidence: Evidence, board: Board, design: str, mhz: float, along: str) -> "Run":
        """Pick it from the sweeps."""
        fixed = {"params": paper.MAIN_SET} if along == BY_M else {"m": M_FOR_ALL_SETS[design]}
        point = {"board": board.name, "design": design, "requested_mhz": mhz, **fixed}
        rows = evidence.table[evidence.table["operation"] == "encrypt"]
        for column, value in point.items():
            rows = rows[rows[column] == value]
        return cls(board, design, along, rows.set_index(along, drop=False))

    @property
    def clock_mhz(self) -> float:
        """What the board makes of the clock that the paper names."""
        return float(self.rows["clock_mhz"].iloc[0])

    @property
    def timing(self) -> str:
        """Measured or modelled."""
        return str(self.rows["timing"].iloc[0])

    def ours(self, name: str, values: pd.Series, basis: str, *, timed: bool = True) -> Series:
        """A point that did not run is NaN."""
        doubted = doubts(self.rows)
        return Series(name, OURS, basis, dict(values), dict(doubted) if timed else {})

    def theirs(self, name: str, model: Model) -> Series:
        """The paper's architecture at the same points."""
        values = {
            place: model(self.board, self.design, m, self.clock_mhz, PARAMETER_SETS[params])
            for place, m, params in self.rows[["m", "params"]].itertuples()
        }
        return Series(name, THEIR_DESIGN, MODELLED, values)

    @property
    def multiplication_us(self) -> pd.Series:
        """The product with its driver and transfers, which is what the paper timed."""
        return self.rows["accelerated_multiplication_us"] + self.rows["accelerated_transfer_us"]


def cycles(run: Run) -> Iterator[Series]:
    """Of one multiplication: in the fabric alone, and as the processor sees it."""
    alone, whole = "fabric alone", "with bus and driver"
    counter = MEASURED if run.timing == MEASURED else SIMULATED
    formula = paper.stream_cycles if run.design == "stream" else paper.core_cycles
    yield run.ours(alone, run.rows["cycles"], counter, timed=False)
    yield run.theirs(alone, lambda _board, _design, m, _mhz, params: formula(params, m))
    yield run.ours(whole, run.multiplication_us * run.clock_mhz, MODELLED)
    yield run.theirs(whole, lambda *point: paper.multiplication_us(*point) * run.clock_mhz)


def multiplication_times(runs: dict[str, Run]) -> Iterator[Series]:
    """A share of a call, and so modelled even where the call was measured."""
    for name, run in runs.items():
        yield run.ours(name, run.multiplication_us, MODELLED)
        yield run.theirs(name, paper.multiplication_us)


def encryption_times(runs: dict[str, Run]) -> Iterator[Series]:
    """With software's, which the clock does not change."""
    for name, run in runs.items():
        yield run.ours(name, run.rows["accelerated_us"], run.timing)
        yield run.theirs(name, paper.encryption_us)
    yield Series("software", STOCK, run.timing, dict(run.rows["software_us"].dropna()))


def accelerations(runs: dict[str, Run]) -> Iterator[Series]:
    """With the factors that the paper's text gives for the same points."""
    for name, run in runs.items():
        yield run.ours(name, run.rows["acceleration"], run.timing)
        yield run.theirs(name, paper.modelled_acceleration)
        point = (run.board, run.design, run.rows["requested_mhz"].iloc[0])
        factors = [f for f in paper.FACTORS if (f.board, f.design, f.clock_mhz) == point]
        published: dict[Any, float]
        if run.along == BY_M:
            published = {f.m: f.published[0] for f in factors if not f.is_range}
        else:
            ends = (end for f in factors if f.is_range for end in f.published)
            published = dict(zip(("worst set", "best set"), ends, strict=False))
        if published:
            yield Series(name, THEIRS, MEASURED, published)


def reported_areas(evidence: Evidence, board: Board, design: str, resource: str) -> pd.Series:
    """Place and route's figures for whole overlays, by M."""
    rows = evidence.table.dropna(subset=[resource])
    rows = rows[(rows["board"] == board.name) & (rows["design"] == design)]
    return rows.groupby("m")[resource].first()


def areas(
    evidence: Evidence, board: Board, design: str, part: str, resource: str
) -> Iterator[Series]:
    """Against M. `part` is "ip" or "overlay"."""
    name = f"{design}, {family_name(board)}"
    if part == "overlay":
        yield Series(name, OURS, ROUTED, dict(reported_areas(evidence, board, design, resource)))
    estimates = {
        m: evidence.estimates.get((board, design, m, part)) for m in evidence.units[design]
    }
    values = {m: getattr(each, resource) for m, each in estimates.items() if each}
    yield Series(name, OURS, ESTIMATED, values)
    if resource == "bram_tiles" and board == PYNQ_Z2:  # and the same on the other board
        tiles = {m: paper.bram_tiles(design, m, part) for m in evidence.units[design]}
        yield Series(name, THEIR_DESIGN, MODELLED, tiles)
    published = paper.RESOURCES[board, design, part][resource]
    yield Series(name, THEIRS, IN_VIVADO, {paper.AREA_M: published})


def luts_by_set(
    evidence: Evidence, board: Board, design: str, m: int, part: str
) -> Iterator[Series]:
    """One of our bitstreams serves every set. The paper's text has figures for one set."""
    for series in areas(evidence, board, design, part, "luts"):
        if m in series.values:
            sets = PARAMETER_SETS if series.whose == OURS else [paper.MAIN_SET]
            values = dict.fromkeys(sets, series.values[m])
            yield Series(series.name, series.whose, series.basis, values)


def family_name(board: Board) -> str:
    """As the paper has it."""
    return "Zynq-7000" if board.family == PYNQ_Z2.family else "UltraScale+"
