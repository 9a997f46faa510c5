"""A sweep's table as CSV, and back again, also after a spreadsheet has saved it its own way."""

import csv
import io
import math
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TextIO

import pandas as pd

from ..arguments import as_integer, look_up
from ..atomic import atomic_output
from ..errors import FileFormatError, InputError, NtruError
from ..hardware.boards import find_board
from ..ntru.designs import MAX_UNITS, find_design
from ..ntru.libntru.parameter_sets import PARAMETER_SETS
from .numerals import decimal_mark, read_number
from .table import (
    ABOVE_TIMING,
    COLUMNS,
    FAILED,
    FORMATS,
    MEASURED,
    MODELLED,
    NOT_RUN,
    OK,
    SINCE_FORMAT_2,
    require_columns,
    upgraded,
)
from .workload import MAX_BATCH, OPERATIONS

_HEADER_WITHIN = 1 << 16  # characters
_DELIMITERS = ",;\t|"
# A spreadsheet would run such text as a formula. An apostrophe in front stops that.
_ACTIVE_TEXT = re.compile(r"'*\s*[=+\-@]")
_REQUIRED_CELLS = ("m", "clock_mhz", "batch")
_HIGHEST = {"m": MAX_UNITS, "batch": MAX_BATCH}


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _ACTIVE_TEXT.match(cell) else cell


def _revived(text: str) -> str:
    return text.removeprefix("'") if _ACTIVE_TEXT.match(text) else text


def save_sweep(table: pd.DataFrame, path: str | os.PathLike[str], *, force: bool = False) -> None:
    """Write the table, with any columns that you have added. `force` replaces a file."""
    table = upgraded(table)
    require_columns(table, COLUMNS)
    inert = table.apply(lambda column: column.map(_inert)).rename(columns=_inert)
    text = inert.to_csv(index=False, float_format="%.12g")
    with atomic_output(path, force=force) as file:
        file.write(text.encode("utf-8-sig"))  # the mark tells Excel that this is UTF-8


def load_sweep(path: str | os.PathLike[str]) -> pd.DataFrame:
    """Read a table that `save_sweep` wrote."""
    try:
        with Path(path).open(encoding="utf-8-sig") as file:
            return _parse(_columns(file))
    except UnicodeDecodeError as error:
        raise FileFormatError(f"cannot read {path}: save it as CSV in UTF-8") from error
    except (FileFormatError, csv.Error) as error:
        raise FileFormatError(f"cannot read {path}: {error}") from error
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def _column_name(heading: str) -> str:
    name = re.sub(r"[\s-]+", "_", heading.strip()).lower()
    return name if name in COLUMNS else _revived(heading.strip())


def _is_header(cells: list[str]) -> bool:
    return {"params", "operation"} <= set(map(_column_name, cells))


def _reader(text: str, delimiter: str) -> Any:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _delimiter_of(start: str) -> str:
    for delimiter in _DELIMITERS:
        if any(map(_is_header, _reader(start, delimiter))):
            return delimiter
    raise FileFormatError("it has no header with a sweep's columns")


def _records(file: TextIO) -> tuple[list[str], dict[int, list[str]]]:
    """The header, and the rows under it by line number."""
    start = file.read(_HEADER_WITHIN)
    delimiter = _delimiter_of(start)  # any other file is refused at once, however large
    reader = _reader(start + file.read(), delimiter)
    header = next(filter(_is_header, reader))
    rows = ((reader.line_num, row) for row in reader if "".join(row).strip() and row != header)
    return list(map(_column_name, header)), dict(rows)


def _columns(file: TextIO) -> dict[str, dict[int, str]]:
    """Each named column's cells, by line number."""
    header, rows = _records(file)
    for line, row in rows.items():
        if "".join(row[len(header) :]).strip():
            raise FileFormatError(f"line {line} has more cells than the header")
        row += [""] * (len(header) - len(row))
    columns: dict[str, dict[int, str]] = {}
    for place, name in enumerate(header):
        if name in columns:
            raise FileFormatError(f"it has two columns named {name}")
        if name:
            columns[name] = {line: row[place].strip() for line, row in rows.items()}
    return columns


def _one_of(what: str, *names: str) -> Callable[[str], str]:
    return lambda text: look_up(dict(zip(names, names, strict=True)), text, what)


def _known_format(text: str) -> str:
    if not text:
        raise FileFormatError("it is empty; if this line is cut short, or is a total, delete it")
    name = " ".join(text.casefold().split())
    if name not in FORMATS:
        raise FileFormatError(f"this release reads up to {FORMATS[-1]!r}, not {text[:40]!r}")
    return name


_TEXT_READERS: dict[str, Callable[[str], str]] = {
    "format": _known_format,
    "board": lambda text: find_board(text).name,
    "params": _one_of("parameter set", *PARAMETER_SETS),
    "design": lambda text: find_design(text).name,
    "operation": _one_of("operation", *OPERATIONS),
    "timing": _one_of("timing", MEASURED, MODELLED),
    "status": _one_of("status", OK, ABOVE_TIMING, NOT_RUN, FAILED),
}


def _converted(name: str, cells: dict[int, str], mark: str | None) -> Iterator[Any]:
    kind = COLUMNS[name]
    for line, text in cells.items():
        try:
            if kind is str:
                yield _TEXT_READERS.get(name, _revived)(text)
                continue
            number = read_number(text, mark)
            if name in _REQUIRED_CELLS and math.isnan(number):
                raise FileFormatError("it has no value")
            if kind is int and not number.is_integer():
                raise FileFormatError(f"{text!r} is not a whole number")
            yield as_integer(int(number), name, 1, _HIGHEST[name]) if kind is int else number
        except NtruError as error:
            raise FileFormatError(f"line {line}, column {name}: {error}") from error


def _added_column(cells: dict[int, str], mark: str | None) -> list[Any]:
    """Numbers if they all are, and otherwise text."""
    try:
        return [read_number(text, mark) for text in cells.values()]
    except FileFormatError:
        return [_revived(text) for text in cells.values()]


def _migrate(columns: dict[str, dict[int, str]]) -> None:
    """Fill in what rows of format 1 lack, also where they were pasted under newer ones."""
    cells = columns.get("format", {})
    formats = dict(zip(cells, _converted("format", cells, None), strict=True))
    old = [line for line, name in formats.items() if name == FORMATS[0]]
    if len(old) == len(formats):
        for name in SINCE_FORMAT_2:
            columns.setdefault(name, dict.fromkeys(old, ""))
    for line in old if "batch" in columns else ():
        columns["batch"][line] = columns["batch"][line] or str(SINCE_FORMAT_2["batch"])


def _parse(columns: dict[str, dict[int, str]]) -> pd.DataFrame:
    _migrate(columns)  # first, since a newer file may differ in any way
    missing = [name for name in COLUMNS if name not in columns]
    if missing:
        raise FileFormatError(f"it lacks the columns {', '.join(missing)}")
    numeric = [name for name, kind in COLUMNS.items() if kind is not str]
    mark = decimal_mark(text for name in numeric for text in columns[name].values())
    known = {name: list(_converted(name, columns[name], mark)) for name in COLUMNS}
    added = {
        name: _added_column(cells, mark) for name, cells in columns.items() if name not in known
    }
    return pd.DataFrame(known | added).astype({name: COLUMNS[name] for name in numeric})
