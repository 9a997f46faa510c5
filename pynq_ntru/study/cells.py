"""CSV cells: text that a spreadsheet leaves alone, and numbers as a spreadsheet writes them."""

import re
from collections.abc import Iterable
from typing import NoReturn

import pandas as pd

from ..errors import FileFormatError

MISSING = "#N/A"
_EMPTY = ("", "nan", "na", "n/a", MISSING.lower())
_TRUTHS = {"true": True, "false": False}
_GROUPING = {".": r"[,'\u2019\s]", ",": r"[.'\u2019\s]"}  # for each decimal mark
# What would be run as a formula, read as something else than text, or trimmed.
_NEEDS_APOSTROPHE = re.compile(
    r"'*([\s=+\-@].*|.*\s|[\d.,][\d.,'\u2019\s]*(e[+-]?\d+)?|#?n/?a|nan|inf|true|false)",
    re.IGNORECASE | re.DOTALL,
)


def shielded(cell: object) -> object:
    """Text that might not stay text gets an apostrophe in front, as in a spreadsheet."""
    return f"'{cell}" if isinstance(cell, str) and _NEEDS_APOSTROPHE.fullmatch(cell) else cell


def as_text(cell: str) -> str:
    """Undoes `shielded`."""
    return cell[1:] if cell[:1] == "'" and _NEEDS_APOSTROPHE.fullmatch(cell[1:]) else cell.strip()


def refuse(cells: pd.Series, wrong: pd.Series, cause: str) -> None:
    """Raise for the first wrong cell, if there is one. `cause` may hold {} for its text."""
    if wrong.any():
        line = wrong.idxmax()
        refuse_cell(cells, line, cause.format(repr(cells[line].strip()[:40])))


def refuse_cell(cells: pd.Series, line: object, cause: object) -> NoReturn:
    """Raise for one cell of a column, whose index is the line."""
    raise FileFormatError(f"line {line}, column {cells.name}: {cause}")


def _read_with(mark: str, cells: pd.Series) -> pd.Series:
    """NaN for a cell that is no number with this decimal mark."""
    whole = rf"\d*|[1-9]\d{{0,2}}(?:{_GROUPING[mark]}\d{{3}})+"
    form = rf"[+-]?(?:inf|(?=[{mark}]?\d)(?:{whole})(?:[{mark}]\d*)?(?:[eE][+-]?\d+)?)"
    numerals = cells.str.strip().where(cells.str.fullmatch(rf"\s*{form}\s*").astype(bool), "nan")
    plain = numerals.str.replace(_GROUPING[mark], "", regex=True).str.replace(",", ".", regex=False)
    return plain.astype(object).astype(float)


def decimal_mark(columns: Iterable[pd.Series]) -> str | None:
    """The mark that these cells use, if they settle it: 1.5 does, and 1.500 does not."""
    cells = pd.concat(columns).drop_duplicates()
    point, comma = (_read_with(mark, cells).notna() for mark in ".,")
    marks = "." * int((point & ~comma).any()) + "," * int((comma & ~point).any())
    return marks if len(marks) == 1 else None


def as_numbers(cells: pd.Series, mark: str | None) -> pd.Series:
    """Floats, and NaN for an empty cell."""
    first, second = (_read_with(each, cells) for each in (",." if mark == "," else ".,"))
    numbers = first.fillna(second)
    empty = cells.str.strip().str.lower().isin(_EMPTY)
    refuse(cells, numbers.isna() & ~empty, "{} is not a number")
    refuse(
        cells,
        second.notna() & (numbers != second) & (mark is None),
        "the mark in {} may be decimal or for thousands; "
        "save the file with one decimal mark and more digits",
    )
    return numbers


def as_saved(cells: pd.Series, mark: str | None) -> pd.Series:
    """A user's column: truth values or numbers if all its cells are, and otherwise text."""
    words = cells.str.strip().str.lower()
    if not cells.empty and words.isin(_TRUTHS).all():
        return words.map(_TRUTHS)
    if not cells.empty and words.str.fullmatch(r"-?[0-9]{1,19}").all():
        return words.map(int)
    try:
        return as_numbers(cells, mark)
    except FileFormatError:
        return cells.map(as_text).mask(cells == MISSING)
