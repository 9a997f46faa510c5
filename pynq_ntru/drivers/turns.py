"""A process has one fabric, so its threads take turns at it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import OverlayError
from .host import Host

_lock = threading.RLock()
_taken = False


@contextmanager
def turn(host: Host) -> Iterator[None]:
    """Have the fabric to oneself."""
    global _taken
    with _lock:
        if _taken:
            raise OverlayError("an overlay cannot be used from inside one of its own calls")
        try:
            _taken = True
            with host.exclusive():
                yield
        finally:
            _taken = False
