"""Memory of the C layer that holds secrets, and is zeroed once it is done with."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..errors import InvalidKeyError
from . import ffi, lib
from .hashes import load_hashes


@contextmanager
def erased_after(size: int) -> Iterator[Any]:
    """So many bytes."""
    room = ffi.new("uint8_t[]", size)
    try:
        yield room
    finally:
        lib.explicit_bzero(room, size)


def owned_key(make: Any, free: Any, params: Any, form: int, data: bytes) -> Any:
    """What a C function like kem_key_import makes of `data`."""
    load_hashes()
    problem = ffi.new("const char **")
    if key := make(params, form, data, problem):
        return ffi.gc(key, free)
    if not problem[0]:
        raise MemoryError
    name, reason = ffi.string(params.name).decode(), ffi.string(problem[0]).decode()
    raise InvalidKeyError(f"this is no key of {name}: {reason}")
