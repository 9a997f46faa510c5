"""Loads the system's libntru, once, and checks that it behaves as the C layer assumes."""

import hashlib
import os
import threading
from functools import cache

from ...errors import LibraryError
from ...native import ffi, lib

SONAME = "libntru-0.5.so"
PATH_VARIABLE = "PYNQ_NTRU_LIBNTRU"
_HOW_TO_INSTALL = (
    f"Install it with `sudo apt install libntru-0.5`, or set {PATH_VARIABLE} to the library's path."
)
# SHA-256 of the public key and the ciphertext that stock libntru makes from an all-zero seed,
# salt and message, on one set for each hash function.
_KNOWN_ANSWERS = {
    b"EES541EP1": "8dab738e19c27e1f57193fe3855c5fef2727f157da69bdf944695eb26bf550ed",
    b"EES887EP1": "f8e883a6908da0a65566906761c45cb9c88ed37918aafe9ee2558d391b72c54e",
}

_lock = threading.Lock()


def _answer(name: bytes) -> str:
    params = lib.libntru_params(name)
    if params == ffi.NULL or not lib.ntru_params_fit(params):
        return ""
    length = lib.ntru_ciphertext_bytes(params)
    public, private, ciphertext = (ffi.new("uint8_t[4096]") for _ in range(3))
    zeros = ffi.new("uint8_t[32]")
    lib.ntru_key_generate(params, zeros, len(zeros), public, private)
    key = ffi.gc(lib.ntru_key_import(params, public, ffi.NULL), lib.ntru_key_free)
    if lib.ntru_encrypt_zeros(key, len(zeros), ciphertext) != lib.STATUS_OK:
        return ""
    made = ffi.buffer(public, 4 + length)[:] + ffi.buffer(ciphertext, length)[:]
    return hashlib.sha256(made).hexdigest()


@cache
def _load() -> None:
    path = os.environ.get(PATH_VARIABLE) or SONAME
    reason = lib.libntru_load(os.fsencode(path))
    if reason != ffi.NULL:
        cause = os.fsdecode(ffi.string(reason))
        raise LibraryError(f"libntru 0.5 cannot be loaded ({cause}). {_HOW_TO_INSTALL}")
    # Some functions that we call are in no installed header, so nothing else vouches for them.
    if any(_answer(name) != answer for name, answer in _KNOWN_ANSWERS.items()):
        raise LibraryError(f"{path} does not give libntru 0.5's known answers. {_HOW_TO_INSTALL}")


def load_libntru() -> None:
    """Make libntru ready, or raise LibraryError."""
    if not _load.cache_info().currsize:
        with _lock:
            _load()


def _renew_lock() -> None:
    global _lock
    _lock = threading.Lock()  # its holder, if it had one, is not in the child


os.register_at_fork(after_in_child=_renew_lock)
