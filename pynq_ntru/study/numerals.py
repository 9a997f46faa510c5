"""Numbers as spreadsheets write them: with a decimal point or comma, and digits in groups."""

import math
import re
from collections.abc import Iterable

from ..errors import FileFormatError

_MISSING = ("", "nan", "na", "n/a", "#n/a")
_OTHER_MARK = {".": ",", ",": "."}


def _pattern(mark: str) -> re.Pattern[str]:
    whole = rf"\d*|[1-9]\d{{0,2}}(?:[{_OTHER_MARK[mark]}'\u2019\s]\d{{3}})+"
    return re.compile(rf"([+-]?)(?=[{mark}]?\d)({whole})(?:[{mark}](\d*))?([eE][+-]?\d{{1,2}})?")


_PATTERNS = {mark: _pattern(mark) for mark in _OTHER_MARK}


def _readings(text: str) -> dict[str, float]:
    """What the text means under each decimal mark that it can have."""
    readings = {}
    for mark, pattern in _PATTERNS.items():
        if match := pattern.fullmatch(text):
            sign, whole, fraction, exponent = match.groups("")
            readings[mark] = float(f"{sign}0{re.sub(r'[^0-9]', '', whole)}.{fraction}{exponent}")
    return readings


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that these cells use, if they settle it: 1.5 does, and 1.500 does not."""
    marks = {next(iter(found)) for found in map(_readings, set(cells)) if len(found) == 1}
    return marks.pop() if len(marks) == 1 else None


def read_number(text: str, mark: str | None) -> float:
    """NaN for an empty cell. Nothing is guessed."""
    if text.lower() in _MISSING:
        return math.nan
    readings = _readings(text)
    if not readings:
        raise FileFormatError(f"{text[:40]!r} is not a number")
    if mark in readings:
        return readings[mark]
    if len(set(readings.values())) > 1:
        raise FileFormatError(
            f"the mark in {text!r} may be decimal or for thousands; "
            "save the file with one decimal mark and more digits"
        )
    return next(iter(readings.values()))
