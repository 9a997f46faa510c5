"""Calling C from bytes to bytes without cffi, whose part would take as long as the fabric's."""

from collections.abc import Callable
from typing import Any

from . import ffi, lib

DirectCall = Callable[[int, int, object], bytes | int | None]


def address_of(pointer: Any) -> int:
    """For a direct call. Whoever keeps it must keep `pointer` too."""
    return int(ffi.cast("uintptr_t", pointer))


def direct(name: str) -> DirectCall:
    """The `python_direct_function` of that name, to be called with two addresses and bytes.

    It gives the result, or a status; or None, having done nothing, for arguments of other types.
    """
    made: list[DirectCall] = []
    if not lib.python_make_direct(ffi.addressof(lib, name), id(made)):
        raise MemoryError
    return made[0]
