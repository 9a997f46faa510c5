"""Python's side of a C call: the `rng` that it draws on, Ctrl-C, and the error that it ends in."""

import os
import threading
from collections.abc import Callable
from types import TracebackType
from typing import Any

from .._native import ffi, lib
from ..arguments import as_bytes
from ..errors import (
    ArgumentError,
    ArgumentTypeError,
    DecryptionError,
    LibraryError,
    NtruError,
    OverlayError,
    OverlayReplacedError,
    OverlayTimeoutError,
)
from ..hardware import packets, sves_packets
from ..hardware.registers import ERROR_FIELDS

Rng = Callable[[int], bytes]

REPLACED = "this overlay has been replaced by another; call its download() to load it again"

_ERRORS: dict[int, tuple[type[NtruError], str]] = {
    lib.STATUS_BAD_CIPHERTEXT: (DecryptionError, "the ciphertext is not valid for this key"),
    lib.STATUS_NO_RANDOMNESS: (NtruError, "the kernel gave no random bytes"),
    lib.STATUS_TOO_MANY_ATTEMPTS: (
        ArgumentError,
        f"{lib.MAX_ATTEMPTS} attempts in a row failed the weight check: rng is not random",
    ),
    lib.STATUS_LIBRARY_FAILED: (LibraryError, "libntru failed on sound input"),
    lib.STATUS_TIMEOUT: (OverlayTimeoutError, "the fabric did not answer in time, and was reset"),
    lib.STATUS_WRONG_RESULT: (OverlayError, "the fabric gave a wrong result, which was discarded"),
    lib.STATUS_REPLACED: (OverlayReplacedError, REPLACED),
}

# An exception cannot unwind through C, so it waits here until C has returned.
_pending = threading.local()


def _hold(_kind: type[BaseException], error: BaseException, _traceback: TracebackType) -> None:
    _pending.error = error


def _draw(context: Any, out: Any, length: int) -> bool:
    data = as_bytes(ffi.from_handle(context)(length), "what rng returns")
    if len(data) != length:
        raise ArgumentError(f"rng was asked for {length} bytes and gave {len(data)}")
    ffi.memmove(out, data, length)
    return True


def _run_signal_handlers(_context: Any) -> bool:
    """Entering any Python function runs them, and Ctrl-C's raises."""
    return True


ffi.def_extern("python_random", error=False, onerror=_hold)(_draw)
ffi.def_extern("python_may_continue", error=False, onerror=_hold)(_run_signal_handlers)


class Caller:
    """A C `struct caller`, and the Python objects that it points to."""

    def __init__(self, rng: Rng = os.urandom) -> None:
        if not callable(rng):
            raise ArgumentTypeError("rng must be a function that takes a length and gives bytes")
        self.native = ffi.new("struct caller *")
        if rng is not os.urandom:  # C asks the kernel itself, as os.urandom does
            self._handle = self.native.context = ffi.new_handle(rng)
            self.native.random = lib.python_random
        if threading.current_thread() is threading.main_thread():
            self.native.may_continue = lib.python_may_continue


def _describe_fault(fabric: Any) -> str:
    causes = [field.description for field in ERROR_FIELDS if fabric.errors >> field.offset & 1]
    refusals = (*packets.Refusal, *sves_packets.Refusal)
    causes += [refusal.name for refusal in refusals if refusal and refusal == fabric.refusal]
    return f"the fabric reported a fault, and was reset: {'; '.join(causes)}"


def raise_for(status: int, fabric: Any = None) -> None:
    """Raise what a C call's status stands for, or what a callback raised during it."""
    held = vars(_pending).pop("error", None)
    if held is not None:
        raise held
    if status == lib.STATUS_FABRIC_FAULT:
        raise OverlayError(_describe_fault(fabric))
    if status != lib.STATUS_OK:
        kind, text = _ERRORS[status]
        raise kind(text)
