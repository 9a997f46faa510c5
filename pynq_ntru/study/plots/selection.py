"""Chooses the rows that a plot shows, and keeps account of those that it leaves out."""

import math
from collections.abc import Iterable

import numpy as np
import pandas as pd

from ...arguments import look_up
from ...errors import ArgumentError
from ..paper import MAIN_SET
from ..table import (
    ABOVE_TIMING,
    COLUMNS,
    FAILED,
    FIGURES,
    MEASURED,
    NOT_RUN,
    SINCE_FORMAT_2,
    incompleteness,
    leading_caller,
    original_designs,
    require_columns,
    timing_unknown,
)
from .rows import DIMENSIONS, groups, label

_OPTIONAL = {**SINCE_FORMAT_2, "fmax_mhz": math.nan, "python_call_us": math.nan}
_FAVOURITES = {"operation": "encrypt", "params": MAIN_SET, "timing": MEASURED, "batch": 1}
_PLURALS = {"params": "sets", "m": "values of M", "clock_mhz": "clocks", "batch": "batches"}
_MAX_NAMED = 6


def _plain_column(name: str, column: pd.Series) -> pd.Series:
    """Floats or strings, whatever categories or nullable types the user has made of it."""
    if column.dtype == float and COLUMNS[name] is not str and not np.isinf(column).any():
        return column
    cells = column.astype(object).where(column.notna(), math.nan)
    if COLUMNS[name] is str:
        return cells.fillna("").map(str)
    try:
        return cells.astype(float).replace([math.inf, -math.inf], math.nan)
    except (TypeError, ValueError):
        raise ArgumentError(f"the table's column {name} must hold numbers") from None


def _literal(name: str) -> str:
    """matplotlib takes a dollar for mathematics, and hides a label that begins with `_`."""
    return " " * name.startswith("_") + name.replace("$", r"\$")


def _plain(table: pd.DataFrame) -> pd.DataFrame:
    table = table.reset_index(drop=True)
    table = table.assign(**{name: old for name, old in _OPTIONAL.items() if name not in table})
    rows = pd.DataFrame(
        {name: _plain_column(name, table[name]) for name in COLUMNS if name in table}
    )
    # A saved clock may have fewer digits than a fresh one, and old rows have no batch.
    rows = rows.assign(clock_mhz=rows["clock_mhz"].round(3), batch=rows["batch"].fillna(1))
    rows["original"] = original_designs(rows)
    for _, part in groups(rows[rows["rtl"] != ""], ["design"]):
        if part["rtl"].nunique() > 1:  # one name, before and after an edit
            rows.loc[part.index, "design"] += " (RTL " + part["rtl"].str[-12:-6] + ")"
    return rows.assign(design=rows["design"].map(_literal), board=rows["board"].map(_literal))


def _describe(dropped: pd.DataFrame, kept: pd.DataFrame, first: Iterable[str]) -> str:
    """Names the dropped rows by the fewest dimensions that no kept row shares."""
    singles = [[name] for name in (*first, *DIMENSIONS)]
    pairs = [["design", name] for name in (*first, "m", "clock_mhz")]
    for columns in (*singles, *pairs, ["design", "m", "clock_mhz"]):
        names = [label(values) for values, _ in groups(dropped, columns)]
        if not names or set(names) & {label(values) for values, _ in groups(kept, columns)}:
            continue
        if len(names) > _MAX_NAMED:
            kind = _PLURALS.get(columns[0], f"{columns[0]}s") if len(columns) == 1 else "points"
            return f"{len(names)} {kind}"
        if columns == ["m"]:
            return "M = " + ", ".join(name.removeprefix("M = ") for name in names)
        return (", " if len(columns) == 1 else " / ").join(names)
    return f"{len(dropped)} row{'s' * (len(dropped) > 1)}"


def _at_safe_clock(rows: pd.DataFrame) -> pd.Series:
    """One clock for each M, and for as many as can be the same: the fastest known to be safe."""
    chosen = pd.Series(False, rows.index)
    while not rows.empty:
        merits = []
        for values, part in groups(rows, ["clock_mhz"]):
            clock, unsafe = values["clock_mhz"], (part["status"] == ABOVE_TIMING).any()
            vouched = not unsafe and not timing_unknown(part).all()
            merits.append((not unsafe, part["m"].nunique(), clock if vouched else -clock, clock))
        taken = rows[rows["clock_mhz"] == max(merits)[-1]]
        chosen[taken.index] = True
        rows = rows[~rows["m"].isin(taken["m"])]
    return chosen


def _usual(rows: pd.DataFrame, column: str) -> pd.Series:
    """The rows with the usual value, a safe clock, the highest safe M, or else the first value."""
    if column == "clock_mhz":
        return _at_safe_clock(rows)
    values = rows[column]
    if (values == _FAVOURITES.get(column)).any():
        return values == _FAVOURITES[column]
    if column == "m":
        safe = values[(rows["status"] != ABOVE_TIMING) & ~timing_unknown(rows)]
        return values == (values if safe.empty else safe).max()
    return values == values.iloc[0]


class Selection:
    """`rows` are those still in the plot. Of a point that was run twice, that is the later."""

    def __init__(self, table: pd.DataFrame, *needed: str) -> None:
        required = [name for name in (*DIMENSIONS, "status", *needed) if name not in _OPTIONAL]
        require_columns(table, required)
        self.incomplete = incompleteness(table)
        self.left_out: list[str] = []
        self.rows = _plain(table)
        self.require("m", "clock_mhz", why="no M or clock")

    def keep(self, wanted: pd.Series, why: str = "", *, named_by: Iterable[str] = ()) -> None:
        """Leave out the other rows, and note which they are."""
        kept, dropped = self.rows[wanted], self.rows[~wanted]
        if not dropped.empty:
            self.left_out.append(_describe(dropped, kept, named_by) + f" ({why})" * bool(why))
        self.rows = kept

    def require(self, *columns: str, why: str = "") -> None:
        """Keep the rows that have these values. Without `why`, their status is the reason."""
        if self.rows[list(columns)].isna().any(axis=1).all():
            raise ArgumentError(
                f"nothing to plot: no row of the table has {' and '.join(columns)}"
                + f"; {self.incomplete}" * bool(self.incomplete)
            )
        for status in (None,) if why else (NOT_RUN, FAILED, None):
            lacking = self.rows[list(columns)].isna().any(axis=1)
            if status is not None:
                lacking &= self.rows["status"] == status
            self.keep(~lacking, why or status or "no figure")

    def take_latest(self) -> None:
        """Keep the last run of each point."""
        earlier = self.rows.duplicated(list(DIMENSIONS), keep="last")
        self.keep(~earlier, "run again further down the table")

    def take_times(self, caller: str | None) -> str:
        """Put one caller's figures in `factor`, `stock_us` and `ours_us`, and name the caller."""
        caller = leading_caller(self.rows) if caller is None else caller
        caller = look_up({name: name for name in FIGURES}, caller, "caller")
        self.require(FIGURES[caller][0])
        self.take_latest()
        figures = zip(("factor", "stock_us", "ours_us"), FIGURES[caller], strict=True)
        self.rows = self.rows.assign(**{name: self.rows.get(source) for name, source in figures})
        return caller

    def narrow(self, *columns: str) -> None:
        """Keep one value of each column."""
        for column in columns:
            self.keep(_usual(self.rows, column), named_by=[column])

    def narrow_each_design(self, *columns: str) -> None:
        """Like `narrow`, but no board or design is lost for having been run at other values."""
        for column in columns:
            parts = groups(self.rows, ["board", "design"])
            wanted = pd.concat(_usual(part, column) for _, part in parts)
            self.keep(wanted.reindex(self.rows.index), named_by=[column])
