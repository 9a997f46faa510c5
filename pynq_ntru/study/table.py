"""The sweep's table: its columns, and how a point becomes a row."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

import pandas as pd

from ..errors import ArgumentError, ArgumentTypeError, IncompleteSweepError
from .times import Times

FORMAT = "pynq-ntru sweep 2"
FORMATS = ("pynq-ntru sweep 1", FORMAT)
MEASURED, MODELLED = "measured", "modelled"
OK, ABOVE_TIMING, NOT_RUN, FAILED = "ok", "above timing", "not run", "failed"

PATHS = ("software", "tuned", "accelerated")
STAGES = ("multiplication", "hashing", "other", "transfer")
ESTIMATES = ("estimated_luts", "estimated_ffs", "estimated_bram_tiles")
RATIOS = {
    "acceleration": ("software_us", "accelerated_us"),
    "software_gain": ("software_us", "tuned_us"),
    "fabric_gain": ("tuned_us", "accelerated_us"),
    "python_acceleration": ("python_software_us", "python_call_us"),
}
PYTHON, C = "Python", "C"
# For each caller: the acceleration, stock libntru's time, and the overlay's.
FIGURES = {
    caller: (name, *RATIOS[name])
    for caller, name in {PYTHON: "python_acceleration", C: "acceleration"}.items()
}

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
    "safe_mhz": float,
    "fmax_mhz": float,
    "luts": float,
    "ffs": float,
    "bram_tiles": float,
    **dict.fromkeys(ESTIMATES, float),
    "rtl": str,
    "incomplete": str,
    "provenance": str,
    "format": str,
}
# What a row of format 1 has in the columns that it lacks.
SINCE_FORMAT_2: dict[str, Any] = {
    "batch": 1,
    **dict.fromkeys(
        ("python_software_us", "python_acceleration", "safe_mhz", *ESTIMATES), math.nan
    ),
    **dict.fromkeys(("rtl", "incomplete"), ""),
}


def cells_of(times: Times) -> dict[str, float]:
    """The columns that hold a point's results."""
    splits = {path: getattr(times, path) for path in PATHS}
    cells: dict[str, float] = {
        "cycles": times.cycles,
        **{f"{path}_us": split.total for path, split in splits.items()},
        **{
            f"{path}_{stage}_us": microseconds
            for path, split in splits.items()
            for stage, microseconds in asdict(split).items()
        },
        "software_spread_us": times.software_spread_us,
        "accelerated_spread_us": times.accelerated_spread_us,
        "python_software_us": times.python_software_us,
        "python_call_us": times.python_call_us,
    }
    return cells | {name: cells[above] / cells[below] for name, (above, below) in RATIOS.items()}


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
    for name in table.columns[table.columns.duplicated()]:
        raise ArgumentError(f"the table has two columns named {name}")
    missing = [name for name in names if name not in table.columns]
    if missing:
        raise ArgumentError(f"the table lacks a sweep's columns: {', '.join(missing)}")


def incompleteness(table: pd.DataFrame) -> str:
    """How the sweeps that these rows came from were cut short. Empty if none was."""
    causes = table["incomplete"].dropna().unique() if "incomplete" in table else ()
    unexplained = "the sweep was interrupted" if table.attrs.get("interrupted") else ""
    return "; ".join(str(cause) for cause in causes if cause) or unexplained


def require_complete(table: pd.DataFrame) -> pd.DataFrame:
    """Return the table, or raise IncompleteSweepError if a sweep in it was interrupted."""
    require_columns(table, ())
    if cause := incompleteness(table):
        error = IncompleteSweepError(f"the table is incomplete: {cause}. Run it again")
        error.table = table
        raise error
    return table


def leading_caller(table: pd.DataFrame) -> str:
    """Whose figures to show first: Python's, unless that would lose a row of an older table."""
    in_python = table["python_acceleration"][table["acceleration"].notna()]
    return PYTHON if not in_python.empty and in_python.notna().all() else C


def timing_unknown(table: pd.DataFrame) -> pd.Series:
    """Which rows are modelled at a clock that no bitstream of their Verilog speaks for."""
    return (table["status"] == OK) & (table["timing"] != MEASURED) & table["fmax_mhz"].isna()


def original_designs(table: pd.DataFrame) -> pd.Series:
    """Which of our designs each row is of, whatever it has been named or was changed into."""
    originals = table["rtl"].map(lambda rtl: rtl.partition("@")[0])
    return originals.where(originals != "", table["design"])
