"""Choosing, grouping and naming the rows that a plot shows."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import pandas as pd

from ...errors import ArgumentError
from ...ntru.libntru.parameter_sets import PARAMETER_SETS
from ..paper import MAIN_SET
from ..table import MEASURED, require_columns

# What tells one row from another, in the order in which labels name them.
DIMENSIONS = ("board", "design", "m", "params", "clock_mhz", "operation", "timing")
_FORMATS = {"m": "M = {}", "clock_mhz": "{:.4g} MHz"}
_FAVOURITES = {"operation": "encrypt", "params": MAIN_SET, "timing": MEASURED}


def usable(table: pd.DataFrame, *needed: str) -> pd.DataFrame:
    """The rows that have these values. Of a point that was run twice, the later."""
    require_columns(table, [*DIMENSIONS, "status", *needed])
    rows = table.dropna(subset=list(needed)).drop_duplicates(list(DIMENSIONS), keep="last")
    if rows.empty:
        raise ArgumentError(f"nothing to plot: no row of the table has {' and '.join(needed)}")
    return rows.reset_index(drop=True)


def narrow(rows: pd.DataFrame, *columns: str) -> pd.DataFrame:
    """Keep one value of each column: the usual one, the highest number, or the first name."""
    for column in columns:
        values = rows[column]
        choice = values.max() if column in _FORMATS else values.iloc[0]
        if (values == _FAVOURITES.get(column)).any():
            choice = _FAVOURITES[column]
        rows = rows[values == choice]
    return rows


def narrow_each_design(rows: pd.DataFrame, *columns: str) -> pd.DataFrame:
    """Like `narrow`, but no board or design is lost for having been run at other values."""
    return pd.concat(narrow(part, *columns) for _, part in groups(rows, ["board", "design"]))


def varying(rows: pd.DataFrame, *, besides: Iterable[str] = ()) -> list[str]:
    """The dimensions in which the rows differ."""
    return [name for name in DIMENSIONS if name not in besides and rows[name].nunique() > 1]


def groups(rows: pd.DataFrame, columns: list[str]) -> Iterator[tuple[dict[str, Any], pd.DataFrame]]:
    """Each combination of the columns' values with its rows, in the table's order."""
    for _, part in rows.groupby([*columns, lambda _: 0], sort=False):
        yield {name: part[name].iloc[0] for name in columns}, part


def label(values: Mapping[str, Any]) -> str:
    """Such as "stream, M = 8, 125 MHz"."""
    return ", ".join(_FORMATS.get(name, "{}").format(value) for name, value in values.items())


def shared_label(rows: pd.DataFrame, *, besides: Iterable[str] = ()) -> str:
    """Names what all the rows have in common."""
    left_out = {*varying(rows), *besides, "timing"}
    return label({name: rows[name].iloc[0] for name in DIMENSIONS if name not in left_out})


def sets_of(rows: pd.DataFrame) -> list[str]:
    """The rows' parameter sets, by rising N."""
    return [name for name in PARAMETER_SETS if (rows["params"] == name).any()]
