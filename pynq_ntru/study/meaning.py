"""What the text in a stored sweep's columns stands for, and what they may not hold."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from ..arguments import look_up
from ..errors import FileFormatError, NtruError, UnknownNameError
from ..hardware.boards import BOARDS
from ..ntru.designs import DESIGNS, MAX_UNITS
from ..ntru.libntru.parameter_sets import PARAMETER_SETS
from .cells import (
    as_numbers,
    as_saved,
    as_text,
    decimal_mark,
    refuse,
    refuse_cell,
)
from .table import (
    ABOVE_TIMING,
    COLUMNS,
    FAILED,
    FORMATS,
    MEASURED,
    MODELLED,
    NOT_RUN,
    OK,
    RATIOS,
    SINCE_FORMAT_2,
)
from .workload import MAX_BATCH, OPERATIONS

_HIGHEST = {"m": MAX_UNITS, "batch": MAX_BATCH}
_NAMES: dict[str, Iterable[str]] = {
    "format": FORMATS,
    "board": BOARDS,
    "params": PARAMETER_SETS,
    "design": DESIGNS,
    "operation": OPERATIONS,
    "timing": (MEASURED, MODELLED),
    "status": (OK, ABOVE_TIMING, NOT_RUN, FAILED),
}


def _meaning(column: str, text: str) -> str:
    """Our names in any spelling. A design or a board may also have a name of the user's."""
    if column == "format" and not text:
        raise FileFormatError("it is empty; if this line is cut short, or is a total, delete it")
    try:
        return look_up({name: name for name in _NAMES[column]}, text, column)
    except UnknownNameError:
        if column == "format":
            newest = FORMATS[-1]
            raise FileFormatError(
                f"this release reads up to {newest!r}, not {text[:40]!r}"
            ) from None
        if column not in ("design", "board") or not text:
            raise
        return text


def _texts(cells: pd.Series) -> pd.Series:
    texts = cells.map(as_text)
    for line, text in texts.drop_duplicates().items() if cells.name in _NAMES else ():
        try:
            texts = texts.replace({text: _meaning(str(cells.name), text)})
        except NtruError as error:
            refuse_cell(cells, line, error)
    return texts


def _quantities(cells: pd.Series, mark: str | None) -> pd.Series:
    name, numbers = str(cells.name), as_numbers(cells, mark)
    if name in ("clock_mhz", *_HIGHEST):
        refuse(cells, numbers.isna(), "it has no value")
    if name in _HIGHEST:
        refuse(cells, numbers % 1 != 0, "{} is not a whole number")
        limit = _HIGHEST[name]
        refuse(cells, ~numbers.between(1, limit), f"{name} must be from 1 to {limit}, not {{}}")
    refuse(cells, np.isinf(numbers), "{} is not a number")
    if name.endswith("_mhz"):
        refuse(cells, numbers <= 0, "a clock is above zero, not {}")
    elif not re.fullmatch(r"accelerated_\w+_us", name):  # a share of a difference, when measured
        refuse(cells, numbers < 0, "{} is below zero")
    return numbers.astype(COLUMNS[name])


def _refuse_contradictions(table: pd.DataFrame, cells: pd.DataFrame) -> None:
    """A lost decimal mark is a factor of 10 or more. Rounding, however coarse, is far less."""
    for ratio, (above, below) in RATIOS.items():
        stated, implied = table[ratio], table[above] / table[below]
        apart = np.maximum(stated, implied) > 5 * np.minimum(stated, implied) + 0.5
        refuse(
            cells[ratio],
            apart & (table[below] > 0),
            f"{{}} is far from {above} / {below}, so the columns contradict each other; "
            "a spreadsheet may have taken decimal points for thousands",
        )


def table_from(cells: pd.DataFrame) -> pd.DataFrame:
    """Today's table, from the text of any format's columns by line number."""
    if "format" in cells:  # first, since a newer file may differ in any way
        old = _texts(cells["format"]) == FORMATS[0]
        if old.all():
            cells = cells.assign(**{name: "" for name in SINCE_FORMAT_2 if name not in cells})
        if "batch" in cells:  # old rows may also have been pasted under newer ones
            cells = cells.assign(batch=cells["batch"].mask(old & (cells["batch"] == ""), "1"))
    missing = [name for name in COLUMNS if name not in cells]
    if missing:
        raise FileFormatError(f"it lacks the columns {', '.join(missing)}")
    mark = decimal_mark(cells[name] for name, kind in COLUMNS.items() if kind is not str)
    ours = {
        name: _texts(cells[name]) if kind is str else _quantities(cells[name], mark)
        for name, kind in COLUMNS.items()
    }
    added = {name: as_saved(cells[name], mark) for name in cells if name not in COLUMNS}
    table = pd.DataFrame(ours | added)
    _refuse_contradictions(table, cells)
    return table.reset_index(drop=True).infer_objects()
