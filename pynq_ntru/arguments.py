"""Checks that turn what a caller passed into what the code below can trust."""

import operator
import re
from collections.abc import Mapping
from typing import Any, TypeVar

from .errors import ArgumentError, ArgumentTypeError, UnknownNameError

T = TypeVar("T")


def _fold(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def look_up(table: Mapping[str, T], name: object, what: str) -> T:
    """Find `name` in `table`, whatever its letter case, spaces and dashes."""
    if not isinstance(name, str):
        raise ArgumentTypeError(f"a {what} is given by name, not as {type(name).__name__}")
    for known, value in table.items():
        if _fold(known) == _fold(name):
            return value
    raise UnknownNameError(f"unknown {what} {name[:40]!r}; choose from {', '.join(table)}")


def as_integer(value: Any, what: str, low: int, high: int) -> int:
    """Accept Python and numpy integers from `low` to `high`."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise ArgumentTypeError(f"{what} must be a whole number, not {type(value).__name__}")
    number = operator.index(value)
    if not low <= number <= high:
        raise ArgumentError(f"{what} must be from {low} to {high}, not {number}")
    return number


def as_bytes(value: object, what: str) -> bytes:
    """Accept bytes, bytearray and memoryview."""
    if isinstance(value, bytes | bytearray | memoryview):
        return bytes(value)
    hint = "; encode the text first" if isinstance(value, str) else ""
    raise ArgumentTypeError(f"{what} must be bytes, not {type(value).__name__}{hint}")
