"""A sweep's table as a file, and back from CSV, also after a spreadsheet has saved it its way."""

import io
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

import numpy as np
import pandas as pd

from ..arguments import as_path, look_up
from ..atomic import atomic_output
from ..errors import ArgumentError, FileFormatError, InputError, NtruError, UnknownNameError
from ..hardware.boards import BOARDS
from ..ntru.designs import DESIGNS, MAX_UNITS
from ..ntru.libntru.parameter_sets import PARAMETER_SETS
from .cells import (
    MISSING,
    as_numbers,
    as_saved,
    as_text,
    decimal_mark,
    refuse,
    refuse_cell,
    shielded,
)
from .summary import summary_latex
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
    incompleteness,
    require_columns,
    upgraded,
)
from .workload import MAX_BATCH, OPERATIONS

_HEADER_WITHIN = 1 << 16  # characters
_DELIMITERS = ",;\t|"
_SPARE_COLUMNS = 64  # empty ones, which a spreadsheet may add at the right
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


def save_sweep(table: pd.DataFrame, path: str | os.PathLike[str], *, force: bool = False) -> None:
    """Write the table as CSV, with any columns that you have added. `force` replaces a file.

    A name that ends in `.tex` gets the table's main columns as LaTeX instead.
    """
    table = upgraded(table)
    require_columns(table, COLUMNS)
    if Path(as_path(path, "path")).suffix.lower() == ".tex":
        content = summary_latex(table).encode()
    else:
        content = as_csv(table).encode("utf-8-sig")  # the mark tells Excel that this is UTF-8
    with atomic_output(path, force=force) as file:
        file.write(content)


def _written(name: object, column: pd.Series) -> pd.Series:
    cells, known = column.astype(object), column.notna()
    if COLUMNS.get(str(name), str) is not str:
        return cells.map(lambda cell: str(cell).removesuffix(".0")).where(known, "")
    is_text = name not in COLUMNS and any(isinstance(cell, str) for cell in cells)
    return cells.map(lambda cell: str(shielded(cell))).where(known, MISSING if is_text else "")


def as_csv(table: pd.DataFrame) -> str:
    """With every digit. What would not load again is refused."""
    cells = {shielded(name): _written(name, column).to_numpy() for name, column in table.items()}
    text = str(pd.DataFrame(cells).to_csv(index=False))
    try:
        _parse(_read_cells(io.StringIO(text, newline="")))
    except FileFormatError as error:
        raise ArgumentError(f"the table would not load again: {error}") from error
    return text


def load_sweep(path: str | os.PathLike[str]) -> pd.DataFrame:
    """Read a CSV file that `save_sweep` wrote."""
    try:
        with Path(as_path(path, "path")).open(encoding="utf-8-sig", newline="") as file:
            table = _parse(_read_cells(file))
    except UnicodeDecodeError as error:
        raise FileFormatError(f"cannot read {path}: save it as CSV in UTF-8") from error
    except (FileFormatError, pd.errors.ParserError) as error:
        raise FileFormatError(f"cannot read {path}: {error}") from error
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    table.attrs["interrupted"] = bool(incompleteness(table))
    return table


def _plain_name(heading: str) -> str:
    return re.sub(r"[\s-]+", "_", heading.strip(' "\t\r\n')).lower()


def _find_header(lines: list[str]) -> tuple[int, str]:
    for number, line in enumerate(lines):
        for delimiter in _DELIMITERS:
            if {"params", "operation"} <= set(map(_plain_name, line.split(delimiter))):
                return number, delimiter
    raise FileFormatError("it has no header with a sweep's columns")


def _column_names(headings: list[str]) -> list[str]:
    """A retyped heading stands for our column, unless that is there under its own name."""
    names = [as_text(heading) for heading in headings]
    newer = SINCE_FORMAT_2.keys() <= set(map(_plain_name, names))
    if not newer:  # so a column with one of those names is the user's
        names = [f"your_{name}" if name in SINCE_FORMAT_2 else name for name in names]
    wanted = {name for name in COLUMNS if newer or name not in SINCE_FORMAT_2} - set(names)
    return [_plain_name(name) if _plain_name(name) in wanted else name for name in names]


def _read_cells(file: TextIO) -> pd.DataFrame:
    """The named columns' text, by line number."""
    lines = io.StringIO(file.read(_HEADER_WITHIN), newline="").readlines()
    skipped, delimiter = _find_header(lines)  # any other file is refused at once, however large
    if "\0" in (text := "".join(lines[skipped:]) + file.read()):  # pandas would end a cell there
        raise FileFormatError("it holds a NUL character, which no text does")
    cells = pd.read_csv(
        io.StringIO(text, newline=""),
        sep=delimiter,
        names=range(lines[skipped].count(delimiter) + _SPARE_COLUMNS),
        dtype=object,
        na_filter=False,
        skipinitialspace=True,
        skip_blank_lines=False,
    )
    cells.index += skipped + 1
    header, filled = cells.iloc[0], cells != ""  # blanks went with skipinitialspace
    beyond = filled.loc[:, header[header != ""].index[-1] + 1 :].any(axis=1)
    if beyond.any():
        raise FileFormatError(f"line {beyond.idxmax()} has more cells than the header")
    cells = cells[filled.any(axis=1) & (cells != header).any(axis=1)]
    cells.columns = _column_names(list(header))
    cells = cells.loc[:, cells.columns != ""]
    for name in cells.columns[cells.columns.duplicated()]:
        raise FileFormatError(f"it has two columns named {name}")
    return cells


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


def _parse(cells: pd.DataFrame) -> pd.DataFrame:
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
