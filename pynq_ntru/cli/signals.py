"""Lets SIGTERM and SIGHUP unwind as Ctrl-C does: drafts go, and the overlay is wiped."""

import signal
import threading
import time
from types import FrameType

_ONE_REQUEST_WITHIN_S = 1  # a closing session sends both signals, and one twice


class Interruption:
    """Holds the signals for a block. One that was ignored, as by nohup, stays so."""

    def __init__(self) -> None:
        self.signal: int = signal.SIGINT  # the one that came
        self._deaf_until = 0.0
        self._held: list[int] = []

    def _interrupt(self, number: int, _frame: FrameType | None) -> None:
        if time.monotonic() >= self._deaf_until:
            self.signal, self._deaf_until = number, time.monotonic() + _ONE_REQUEST_WITHIN_S
            raise KeyboardInterrupt

    def __enter__(self) -> None:
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGTERM, signal.SIGHUP):
                if signal.getsignal(number) == signal.SIG_DFL:
                    self._held.append(number)
                    signal.signal(number, self._interrupt)

    def __exit__(self, *_error: object) -> None:
        for number in self._held:
            signal.signal(number, signal.SIG_DFL)
