"""A sweep's table as a file, and back from CSV, also after a spreadsheet has saved it its way."""

import io
import os
import re
from pathlib import Path
from typing import TextIO

import pandas as pd

from ..arguments import as_path
from ..atomic import atomic_output
from ..errors import ArgumentError, FileFormatError, InputError
from .cells import (
    MISSING,
    as_text,
    shielded,
)
from .meaning import table_from
from .summary import summary_latex
from .table import (
    COLUMNS,
    SINCE_FORMAT_2,
    incompleteness,
    require_columns,
    upgraded,
)

_HEADER_WITHIN = 1 << 16  # characters
_DELIMITERS = ",;\t|"
_SPARE_COLUMNS = 64  # empty ones, which a spreadsheet may add at the right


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
        table_from(_read_cells(io.StringIO(text, newline="")))
    except FileFormatError as error:
        raise ArgumentError(f"the table would not load again: {error}") from error
    return text


def load_sweep(path: str | os.PathLike[str]) -> pd.DataFrame:
    """Read a CSV file that `save_sweep` wrote."""
    try:
        with Path(as_path(path, "path")).open(encoding="utf-8-sig", newline="") as file:
            table = table_from(_read_cells(file))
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
