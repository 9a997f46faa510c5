"""Makes a sweep's table, and cuts it down without naming any value that it may not hold."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ...arguments import as_instance, look_up
from ...errors import ArgumentError
from ...ntru.designs import find_design
from ..plan import as_list
from ..plots.rows import DIMENSIONS
from ..plots.selection import Selection
from ..sweeps import sweep
from ..table import ABOVE_TIMING, FIGURES, incompleteness, require_complete, timing_unknown

_EACH_DESIGN = ("m", "clock_mhz")  # another design may well have been run at other values


def sweep_overlays(
    params: Any,
    overlays: Mapping[str, Any],
    clock_mhz: Any,
    *,
    batch: Any = 1,
    progress: bool = True,
) -> pd.DataFrame:
    """`sweep`, where each design has its own values of M. Stop ends it all, and marks every row."""
    if not as_instance(overlays, "overlays", Mapping):  # type: ignore[type-abstract]
        raise ArgumentError('overlays is empty; give it a design, as in {"stream": [2, 8]}')
    for design, units in overlays.items():  # a mistake in the last shows before the first is built
        as_list(units, "m", find_design(design).units)
    parts = []
    for design, units in overlays.items():
        parts.append(sweep(params, design, units, clock_mhz, batch=batch, progress=progress))
        if incompleteness(parts[-1]):
            break
    table = pd.concat([part for part in parts if len(part)] or parts, ignore_index=True)
    table.attrs["interrupted"] = bool(incompleteness(parts[-1]))
    if table.attrs["interrupted"]:
        table["incomplete"] = f"the sweep was interrupted after {len(table)} rows"
    return table


def narrowed(table: pd.DataFrame, *columns: str) -> pd.DataFrame:
    """The rows with one value of each column, as a plot picks it: the usual one, or a safe one.

    An overlay that did not run at all keeps a row, so that a plot still says that it is missing.
    """
    chosen = Selection(require_complete(table), "acceleration")
    chosen.require("acceleration")
    overlays = table[["design", "m"]].apply(tuple, axis=1)
    missing = ~overlays.isin(set(overlays.iloc[chosen.rows.index])) & ~overlays.duplicated()
    for column in columns:
        name = look_up(dict(zip(DIMENSIONS, DIMENSIONS, strict=True)), column, "column")
        (chosen.narrow_each_design if name in _EACH_DESIGN else chosen.narrow)(name)
    return table.iloc[np.union1d(chosen.rows.index, np.flatnonzero(missing))]


def clock_verdicts(rows: pd.DataFrame) -> pd.Series:
    """For each row, whether a board could run at its clock, or else why it has no figures."""
    verdicts = pd.Series("safe", rows.index).mask(timing_unknown(rows), "timing unknown")
    verdicts = verdicts.mask(rows["status"] == ABOVE_TIMING, "too fast")
    return verdicts.mask(rows["acceleration"].isna(), rows["status"])


def _ranges(rows: pd.DataFrame, figures: Mapping[str, pd.Series]) -> pd.DataFrame:
    """A line for each overlay, with each figure from its worst set to its best."""

    def span(values: pd.Series) -> str:
        ends = values.agg(["min", "max"]).dropna()
        return " to ".join(dict.fromkeys(f"{end:.1f}" for end in ends))

    rows = rows.assign(MHz=rows["clock_mhz"].round(1), clock=clock_verdicts(rows), **figures)
    point = ["operation", "design", "m", "batch", "MHz", "clock", "timing"]
    return rows.groupby(point, sort=False)[list(figures)].agg(span)


def headlines(table: pd.DataFrame) -> pd.DataFrame:
    """Each overlay's acceleration from Python and from C, over the table's sets."""
    rows = narrowed(table, "clock_mhz").sort_values("operation", ascending=False, kind="stable")
    figures = {f"from {caller}": rows[column] for caller, (column, *_) in FIGURES.items()}
    return _ranges(rows, figures)


def gains(table: pd.DataFrame) -> pd.DataFrame:
    """Where the acceleration from C comes from, and what it would be around libntru's own C."""
    rows = narrowed(table, "operation", "clock_mhz")
    kept = rows["software_us"] - rows["software_multiplication_us"]
    offloaded = rows["accelerated_multiplication_us"] + rows["accelerated_transfer_us"]
    figures = {name: rows[name] for name in ("acceleration", "software_gain", "fabric_gain")}
    return _ranges(
        rows, figures | {"with_stock_software": rows["software_us"] / (kept + offloaded)}
    )
