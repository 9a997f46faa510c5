"""Python's side of a C call: the `rng` that it draws on, and Ctrl-C."""

import os
import threading
from collections.abc import Callable
from types import TracebackType
from typing import Any

from ..arguments import as_bytes
from ..errors import ArgumentError, ArgumentTypeError
from . import ffi, lib

Rng = Callable[[int], bytes]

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


def raise_held() -> None:
    """Raise what a callback raised during the C call that has just returned, if anything."""
    held = vars(_pending).pop("error", None)
    if held is not None:
        raise held
