"""Loads the library whose SHA-512 and SHA-3 our C calls."""

import os
from functools import cache

from ..errors import LibraryError
from . import ffi, lib


@cache
def load_hashes() -> None:
    """Make them ready, or raise LibraryError."""
    if (reason := lib.hash_load()) != ffi.NULL:
        raise LibraryError(
            f"OpenSSL 3 cannot be used ({os.fsdecode(ffi.string(reason))}). "
            "Install it with `sudo apt install openssl`."
        )
