"""The overlays that are open in this process, and what its exit and a fork do to them."""

import atexit
import os
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ..native import lib

if TYPE_CHECKING:
    from .overlay import FabricOverlay

EXIT_PATIENCE_S = 5.0
FORKED_IN_A_CALL = (
    "this process was forked while another thread was running the simulator, "
    "whose copy is therefore unsound"
)

# Each device's last overlay, to be wiped before the next download.
latest: dict[Any, "FabricOverlay[Any]"] = {}
# Those that this process loaded. A child's exit leaves its parent's fabric alone.
wiped_at_exit: dict[Any, "FabricOverlay[Any]"] = {}


@atexit.register
def _close_all() -> None:
    deadline = time.monotonic() + EXIT_PATIENCE_S
    lib.caller_stop_others(True)
    try:
        for overlay in list(wiped_at_exit.values()):
            with suppress(TimeoutError):  # its holder is stuck, in a user's rng for one
                overlay.close_before(deadline)
    finally:
        lib.caller_stop_others(False)


def _after_fork() -> None:
    wiped_at_exit.clear()
    lib.caller_stop_others(False)
    if lib.turn_after_fork():
        for overlay in latest.values():
            if overlay.simulated:
                overlay.abandon(FORKED_IN_A_CALL)


os.register_at_fork(after_in_child=_after_fork)
