"""Taking the turn at the fabric from Python. native/core/turn.c keeps it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..native import ffi, lib
from ..native.caller import Caller
from ..native.status import Statuses


@contextmanager
def turn(shared_board: Any, deadline: float | None = None) -> Iterator[None]:
    """Have the fabric to oneself. Past `deadline`, in monotonic seconds, raise TimeoutError."""
    held = ffi.new("struct turn *", {"board": shared_board})
    caller = Caller(while_waiting=None if deadline is None else lambda: _keep_to(deadline))
    try:
        Statuses().raise_for(lib.turn_take(held, caller.native))
        yield
    finally:
        lib.turn_give(held)


def _keep_to(deadline: float) -> None:
    if time.monotonic() > deadline:
        raise TimeoutError
