"""The sweep's table: its columns, and how a point becomes a row."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

import pandas as pd

from ..errors import ArgumentError, ArgumentTypeError
from .times import Times

FORMAT = "pynq-ntru sweep 2"
FORMATS = ("pynq-ntru sweep 1", FORMAT)
MEASURED, MODELLED = "measured", "modelled"
OK, ABOVE_TIMING, NOT_RUN, FAILED = "ok", "above timing", "not run", "failed"

PATHS = ("software", "tuned", "accelerated")
STAGES = ("multiplication", "hashing", "other", "transfer")

# Counts that may be missing are floats, so that every pandas version and plot takes them alike.
COLUMNS: dict[str, type] = {
    "board": str,
    "params": str,
    "design": str,
    "m": int,
    "clock_mhz": float,
    "operation": str,
    "cycles": float,
    "software_us": float,
    "accelerated_us": float,
    "acceleration": float,
    "timing": str,
    "status": str,
    "note": str,
    "tuned_us": float,
    "software_gain": float,
    "fabric_gain": float,
    **{f"{path}_{stage}_us": float for path in PATHS for stage in STAGES},
    "software_spread_us": float,
    "accelerated_spread_us": float,
    "batch": int,
    "python_software_us": float,
    "python_call_us": float,
    "python_acceleration": float,
    "requested_mhz": float,
    "fmax_mhz": float,
    "luts": float,
    "ffs": float,
    "bram_tiles": float,
    "provenance": str,
    "format": str,
}
# What a row of format 1 has in the columns that it lacks.
SINCE_FORMAT_2 = {"batch": 1, "python_software_us": math.nan, "python_acceleration": math.nan}


def cells_of(times: Times) -> dict[str, float]:
    """The columns that hold a point's results."""
    splits = {path: getattr(times, path) for path in PATHS}
    return {
        "cycles": times.cycles,
        **{f"{path}_us": split.total for path, split in splits.items()},
        "acceleration": times.software.total / times.accelerated.total,
        "software_gain": times.software.total / times.tuned.total,
        "fabric_gain": times.tuned.total / times.accelerated.total,
        **{
            f"{path}_{stage}_us": microseconds
            for path, split in splits.items()
            for stage, microseconds in asdict(split).items()
        },
        "software_spread_us": times.software_spread_us,
        "accelerated_spread_us": times.accelerated_spread_us,
        "python_software_us": times.python_software_us,
        "python_call_us": times.python_call_us,
        "python_acceleration": times.python_software_us / times.python_call_us,
    }


def make_table(rows: Iterable[Mapping[str, Any]]) -> pd.DataFrame:
    """A cell that a row lacks is NaN."""
    table = pd.DataFrame(list(rows), columns=list(COLUMNS))
    return table.astype({name: kind for name, kind in COLUMNS.items() if kind is not str})


def upgraded(table: pd.DataFrame) -> pd.DataFrame:
    """The table with today's columns, if it is of format 1 and came by another way than a file."""
    require_columns(table, ())
    if "format" not in table or not (table["format"] == FORMATS[0]).all():
        return table
    return table.assign(**{name: old for name, old in SINCE_FORMAT_2.items() if name not in table})


def require_columns(table: object, names: Iterable[str]) -> None:
    """Refuse anything but a sweep's table that still has these columns."""
    if not isinstance(table, pd.DataFrame):
        raise ArgumentTypeError(f"expected a table from sweep(), not {type(table).__name__}")
    missing = [name for name in names if name not in table.columns]
    if missing:
        raise ArgumentError(f"the table lacks a sweep's columns: {', '.join(missing)}")
