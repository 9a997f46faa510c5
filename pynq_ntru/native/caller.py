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

_NO_RNG = "rng must be a function that takes a length and gives bytes"

# An exception cannot unwind through C, so it waits here until C has returned.
_pending = threading.local()


def _hold(_kind: type[BaseException], error: BaseException, _traceback: TracebackType) -> None:
    _pending.error = error


def draw_from(rng: Rng, length: int) -> bytes:
    """`length` bytes from a caller's `rng`."""
    try:
        drawn = rng(length)
    except TypeError as error:
        if error.__traceback__ and error.__traceback__.tb_next:  # from within it, and so its own
            raise
        raise ArgumentTypeError(f"{_NO_RNG}: {error}") from None
    data = as_bytes(drawn, "what rng returns")
    if len(data) != length:
        raise ArgumentError(f"rng was asked for {length} bytes and gave {len(data)}")
    return data


def _draw(context: Any, out: Any, length: int) -> bool:
    rng, _ = ffi.from_handle(context)
    ffi.memmove(out, draw_from(rng, length), length)
    return True


def _may_continue(context: Any) -> bool:
    """Entering any Python function runs the signal handlers, and Ctrl-C's raises."""
    if context:
        _, while_waiting = ffi.from_handle(context)
        if while_waiting:
            while_waiting()
    return True


def define_callback(name: str, function: Callable[..., bool]) -> None:
    """Give an `extern "Python"` function its body. If that raises, C sees false."""
    ffi.def_extern(name, error=False, onerror=_hold)(function)


define_callback("python_random", _draw)
define_callback("python_may_continue", _may_continue)


class Caller:
    """A C `struct caller`, and the Python objects that it points to."""

    def __init__(
        self, rng: Rng = os.urandom, while_waiting: Callable[[], None] | None = None
    ) -> None:
        """C calls `while_waiting` now and then, and stops if it raises."""
        if not callable(rng):
            raise ArgumentTypeError(_NO_RNG)
        self.native = ffi.new("struct caller *")
        self._handle = self.native.context = ffi.new_handle((rng, while_waiting))
        if rng is not os.urandom:  # C asks the kernel itself, as os.urandom does
            self.native.random = lib.python_random
        if while_waiting or threading.current_thread() is threading.main_thread():
            self.native.may_continue = lib.python_may_continue


def raise_held() -> None:
    """Raise what a callback raised during the C call that has just returned, if anything."""
    held = vars(_pending).pop("error", None)
    if held is not None:
        raise held
