"""The paper's two tables, and one that sets the factors in its text beside ours."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import pandas as pd

from ...ntru.libntru.parameter_sets import PARAMETER_SETS
from .. import paper
from ..area import NO_INTERCONNECT
from ..latex import latex_table
from ..plots.canvas import doubts
from .evidence import CLOCKS_MHZ, Evidence
from .series import ESTIMATED, IN_VIVADO, OURS, ROUTED, THEIRS, family_name, reported_areas

_PARTS = {"ip": "IP block", "overlay": "system"}
_RESOURCES = {
    "luts": "LUTs",
    "memory_luts": "As memory",
    "ffs": "Flip-flops",
    "bram_tiles": "Block RAM tiles",
}


@dataclass(frozen=True)
class Table:
    """Its cells are numbers where they can be, for the CSV file."""

    stem: str
    caption: str
    cells: pd.DataFrame

    @property
    def latex(self) -> str:
        """For a document."""
        return latex_table(self.cells.apply(_printed), self.caption)


def _printed(column: pd.Series) -> pd.Series:
    if not pd.api.types.is_numeric_dtype(column):
        return column
    form = "{:,.10g}" if (column.dropna() % 0.5 == 0).all() else "{:.2f}"
    return column.map(lambda value: "-" if math.isnan(value) else form.format(value))


def _parameter_sets() -> Table:
    sets = sorted(PARAMETER_SETS.values(), key=lambda each: (each.security_bits, each.n))
    rows = [
        (each.name, each.security_bits, each.n, 3, each.q, each.d, each.dg, each.d) for each in sets
    ]
    caption = (
        "The parameter sets, after Table 1 of the paper, as the installed libntru defines them. "
        "Security is the level in bits that IEEE 1363.1 gave each in 2008."
    )
    columns = ["Set", "Security", "N", "p", "q", "df", "dg", "dr"]
    return Table("table-1", caption, pd.DataFrame(rows, columns=columns))


def _resources(evidence: Evidence) -> Table:
    rows, m = [], paper.AREA_M
    for board, part, design in product(CLOCKS_MHZ, _PARTS, evidence.units):
        sources = {(THEIRS, IN_VIVADO): paper.RESOURCES[board, design, part]}
        if estimate := evidence.estimates.get((board, design, m, part)):
            sources[OURS, ESTIMATED] = vars(estimate)
        elif part == "overlay" and m in reported_areas(evidence, board, design, "luts"):
            reported = ("luts", "ffs", "bram_tiles")
            sources[OURS, ROUTED] = {
                name: reported_areas(evidence, board, design, name)[m] for name in reported
            }
        for source, counts in sources.items():
            figures = (counts.get(name, math.nan) for name in _RESOURCES)
            rows.append((family_name(board), _PARTS[part], design, *source, *figures))
    caption = (
        f"Resources with M = {m}, after Table 2 of the paper. Its designs are for "
        f"{paper.MAIN_SET}, and ours for all 12 sets. Our stream IP block holds the DMA engine, "
        "which the paper counts in the system. Our UltraScale+ systems are estimated "
        f"{NO_INTERCONNECT}."
    )
    columns = ["Family", "Part", "Design", "Whose", "Source", *_RESOURCES.values()]
    return Table("table-2", caption, pd.DataFrame(rows, columns=columns))


def _accelerations(evidence: Evidence) -> Table:
    rows, table = [], evidence.table[evidence.table["operation"] == "encrypt"]
    for each in paper.calibration().itertuples():
        point = table[(table["board"] == each.board) & (table["design"] == each.design)]
        point = point[(point["m"] == each.m) & (point["requested_mhz"] == each.clock_mhz)]
        if each.params in PARAMETER_SETS:
            point = point[point["params"] == each.params]
        end = "max" if each.params == "best set" else "min"
        ours = point[["acceleration", "python_acceleration"]].agg(end)
        basis = [*point["timing"][:1], *doubts(point)[:1]] if ours.notna().any() else ["not run"]
        where = (each.board, each.design, each.m, each.clock_mhz, each.params)
        rows.append((*where, each.paper, each.model, *ours, ", ".join(filter(None, basis))))
    caption = (
        "Acceleration of encryption over stock libntru, at the points that the paper's text gives. "
        "The paper's are measured, from C. Beside them is its design in our model, which was "
        "fitted to the first four, and then our design, from C and from Python."
    )
    columns = ["Board", "Design", "M", "MHz", "Set", "Paper", "Its model"]
    columns += ["From C", "From Python", "Ours is"]
    return Table("accelerations", caption, pd.DataFrame(rows, columns=columns))


def tables(evidence: Evidence) -> Iterator[Table]:
    """All three."""
    yield from (_parameter_sets(), _resources(evidence), _accelerations(evidence))
