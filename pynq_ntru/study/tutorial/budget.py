"""The fastest overlay that fits in an area."""

from dataclasses import dataclass
from html import escape
from numbers import Real

import pandas as pd

from ...arguments import as_positive, look_up
from ..plots.rows import shared_label
from ..table import FIGURES, leading_caller, require_columns, require_complete
from ..workload import OPERATIONS
from .tables import narrowed

_OVERLAY, _AREA = ["design", "m"], ["luts", "bram_tiles"]
_SHOWN = [*_OVERLAY, "clock_mhz", *_AREA, "python_call_us", "python_acceleration", "acceleration"]


@dataclass(frozen=True, repr=False, eq=False)
class Choice:
    """A recommendation in words, and the overlays that fit, the fastest first."""

    advice: str
    fitting: pd.DataFrame

    def __repr__(self) -> str:
        return self.advice + f"\n\n{self.fitting.to_string(index=False)}" * (not self.fitting.empty)

    def _repr_html_(self) -> str:
        table = "" if self.fitting.empty else self.fitting.to_html(index=False)
        return f"<p>{escape(self.advice)}</p>{table}"


def _operation(table: pd.DataFrame, operation: str) -> pd.DataFrame:
    require_columns(require_complete(table), ["operation", "safe_mhz", *_SHOWN])
    name = look_up({name: name for name in OPERATIONS}, operation, "operation")
    return table[table["operation"] == name].reset_index(drop=True)


def _at_fastest_safe_clock(rows: pd.DataFrame) -> pd.DataFrame:
    safe = rows[rows["clock_mhz"] <= rows["safe_mhz"]].dropna(subset=["acceleration"])
    fastest = safe.groupby(["board", *_OVERLAY])["clock_mhz"].transform("max")
    return safe[safe["clock_mhz"] == fastest].drop_duplicates(
        ["board", "params", "batch", *_OVERLAY]
    )


def fastest_safe(table: pd.DataFrame, operation: str = "encrypt") -> pd.DataFrame:
    """Each overlay that has a bitstream, at the fastest of the table's clocks that is safe."""
    return _at_fastest_safe_clock(_operation(table, operation))


def _as_budget(value: object, what: str) -> float:
    return 0.0 if isinstance(value, Real) and not value else as_positive(value, what)


def _name(row: pd.Series) -> str:
    return f"{row['design']} with M = {row['m']}"


def _with_area(row: pd.Series) -> str:
    return f"{_name(row)} ({row['luts']:,.0f} LUTs, {row['bram_tiles']:g} tiles)"


def _verdict(usable: pd.DataFrame, fitting: pd.DataFrame, budget: str) -> str:
    if usable.empty:
        return "No overlay of this sweep can be recommended."
    if fitting.empty:
        least = (_with_area(usable.sort_values(order).iloc[0]) for order in (_AREA, _AREA[::-1]))
        return f"Nothing fits in {budget}. The smallest: {', or '.join(dict.fromkeys(least))}."
    best = fitting.iloc[0]
    task = shared_label(fitting.head(1), besides=[*_OVERLAY, "board", "clock_mhz"])
    caller = leading_caller(fitting)
    factor = best[FIGURES[caller][0]]
    return (
        f"In {budget}, take {_name(best)} at {best['clock_mhz']:.4g} MHz. From {caller} it runs at "
        f"{factor:.1f} times the speed of stock libntru ({task}; {best['timing']})."
        + " Software alone is faster."
        * bool(factor < 1)
    )


def _passed_over(rows: pd.DataFrame, usable: pd.DataFrame) -> str:
    judged = {_name(row) for _, row in usable.iterrows()}
    reasons: dict[str, list[str]] = {}
    for _, row in rows.sort_values("clock_mhz", kind="stable").drop_duplicates(_OVERLAY).iterrows():
        if _name(row) not in judged:
            why = "no bitstream" if pd.isna(row["safe_mhz"]) else "no result at a safe clock"
            reasons.setdefault(why, []).append(_name(row))
    return "".join(f" Left out, with {why}: {', '.join(names)}." for why, names in reasons.items())


def choose(
    table: pd.DataFrame, luts: float, bram_tiles: float, operation: str = "encrypt"
) -> Choice:
    """Rank by the call from Python, on one set and batch. An incomplete table is refused."""
    limits = [_as_budget(luts, "luts"), _as_budget(bram_tiles, "bram_tiles")]
    rows = _operation(table, operation)
    usable = _at_fastest_safe_clock(rows)
    if not usable.empty:
        usable = narrowed(usable, "timing", "board", "params", "batch")
    fitting = usable[(usable[_AREA] <= limits).all(axis=1)]
    fitting = fitting.sort_values(["python_acceleration", "acceleration"], ascending=False)
    budget = "{:,.0f} LUTs and {:g} block RAM tiles".format(*limits)
    advice = _verdict(usable, fitting, budget) + _passed_over(rows, usable)
    return Choice(advice, fitting[_SHOWN].astype({"luts": int}).round(1))
