"""Grouping and naming the rows that a plot shows."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import pandas as pd

from ...ntru.libntru.parameter_sets import PARAMETER_SETS

# What tells one row from another, in the order in which labels name them.
DIMENSIONS = ("board", "design", "m", "params", "clock_mhz", "batch", "operation", "timing")
_FORMATS = {"m": "M = {:g}", "clock_mhz": "{:.4g} MHz", "batch": "batch of {:,.0f}"}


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
    unsaid = {*varying(rows), *besides, "timing", *["batch"] * bool((rows["batch"] == 1).all())}
    return label({name: rows[name].iloc[0] for name in DIMENSIONS if name not in unsaid})


def sets_of(rows: pd.DataFrame) -> list[str]:
    """The rows' parameter sets, by rising N."""
    present = list(rows["params"].unique())
    return list(dict.fromkeys([*(name for name in PARAMETER_SETS if name in present), *present]))
