"""Checks that turn what a caller passed into what the code below can trust."""

import math
import operator
import os
import re
from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Any, TypeVar

from .errors import ArgumentError, ArgumentTypeError, UnknownNameError

T = TypeVar("T")

_MAX_PATH_BYTES = 4096  # Linux's


def _fold(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def look_up(table: Mapping[str, T], name: object, what: str) -> T:
    """Find `name` in `table`, whatever its letter case, spaces and dashes."""
    if not isinstance(name, str):
        raise ArgumentTypeError(f"a {what} is given by name, not as {type(name).__name__}")
    if name in table:
        return table[name]
    folded = _fold(name)
    for known, value in table.items():
        if _fold(known) == folded:
            return value
    raise UnknownNameError(f"unknown {what} {name[:40]!r}; choose from {', '.join(table)}")


def _wrong_type(value: object, what: str, wanted: str) -> ArgumentTypeError:
    return ArgumentTypeError(f"{what} must be {wanted}, not {type(value).__name__}")


def _scalar(value: Any) -> Any:
    """Python's own value for a numpy scalar, or for an array of no dimensions."""
    return value.item() if hasattr(value, "item") and getattr(value, "shape", None) == () else value


def as_integer(value: Any, what: str, low: int, high: int) -> int:
    """Accept Python and numpy integers from `low` to `high`."""
    try:
        if isinstance(_scalar(value), bool):
            raise TypeError
        number = operator.index(value)
    except TypeError:
        raise _wrong_type(value, what, "a whole number") from None
    if not low <= number <= high:
        shown = number if number.bit_length() <= 64 else f"a number of {number.bit_length()} bits"
        raise ArgumentError(f"{what} must be from {low} to {high}, not {shown}")
    return number


def as_number(value: object, what: str) -> float:
    """Accept any Python or numpy number. One that no float holds becomes infinite."""
    scalar = _scalar(value)
    if isinstance(scalar, bool) or not isinstance(scalar, Real):
        raise _wrong_type(value, what, "a number")
    try:
        return float(scalar)
    except OverflowError:
        return -math.inf if scalar < 0 else math.inf


def as_positive(value: object, what: str) -> float:
    """Accept any finite number above zero."""
    number = as_number(value, what)
    if not 0 < number < math.inf:
        raise ArgumentError(f"{what} must be above zero and finite, not {number:g}")
    return number


def as_flag(value: object, what: str) -> bool:
    """Accept booleans, integers and None, and text only where its truth is what it says.

    So "1" from the environment is true, and "no" is refused, since Python would take it for true.
    """
    scalar = _scalar(value)
    if isinstance(scalar, str) and (not scalar or _fold(scalar) in ("1", "on", "true", "yes")):
        return bool(scalar)
    if scalar is not None and not isinstance(scalar, int):
        raise _wrong_type(value, what, "True or False")
    return bool(scalar)


def as_instance(value: object, what: str, kind: type[T]) -> T:
    """Accept what is of the class `kind`."""
    if not isinstance(value, kind):
        raise _wrong_type(value, what, f"of type {kind.__name__}")
    return value


def as_bytes(value: object, what: str) -> bytes:
    """Accept bytes, bytearray and memoryview."""
    if isinstance(value, bytes | bytearray | memoryview):
        try:
            return bytes(value)
        except ValueError:
            raise ArgumentError(f"{what} is a memoryview that has been released") from None
    hint = "; encode the text first" if isinstance(value, str) else ""
    raise ArgumentTypeError(f"{what} must be bytes, not {type(value).__name__}{hint}")


def items_of(values: Any) -> Iterator[Any] | None:
    """The items of a collection. None for one value, as text and bytes are."""
    is_closed_file = getattr(values, "closed", None) is True
    if is_closed_file or isinstance(values, str | bytes | bytearray | memoryview):
        return None
    try:
        items: Iterator[Any] = iter(values)
    except TypeError:  # an array of no dimensions is an Iterable by its class alone
        return None
    return items


def as_path(value: object, what: str) -> str:
    """Accept text and path objects. Bytes are more likely content, given by mistake."""
    if not isinstance(value, str | os.PathLike):
        raise _wrong_type(value, what, "a path")
    try:
        name = os.fsencode(value)
    except (TypeError, UnicodeError):
        raise ArgumentError(f"{what} is no name that a file can have") from None
    if b"\0" in name or b"-----BEGIN" in name or len(name) > _MAX_PATH_BYTES:  # never echo a key
        raise ArgumentError(f"{what} must be a path, not a file's content")
    return os.fsdecode(name)


def kind_of(value: object) -> str:
    """Its type's name for an error. Ours have their family's too, as three have a PublicKey."""
    package, _, rest = type(value).__module__.partition(".")
    return f"{rest.partition('.')[0]}." * (package == __package__) + type(value).__name__
