"""Shows that a long step goes on: as a notebook's own output, or else on standard error."""

import io
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

Tick = Callable[[], None]  # is called about once a second, and may raise to end the step
Display = Callable[[str], AbstractContextManager[Tick]]  # shows one step for as long as it lasts

_MARK = {"pynq_ntru": "progress"}  # by which a stored notebook can leave these outputs out


def _write(text: str) -> None:
    # Never print(): given a closed standard error, that writes to standard output.
    with suppress(AttributeError, OSError, ValueError):
        sys.stderr.write(text)
        sys.stderr.flush()


@contextmanager
def _on_standard_error(step: str) -> Iterator[Tick]:
    began = time.monotonic()
    _write(f"{step} ")
    try:
        yield lambda: _write(".")
    finally:
        _write(f" {time.monotonic() - began:.0f} s\n")


@contextmanager
def _in_the_notebook(step: str) -> Iterator[Tick]:
    began, options = time.monotonic(), {"raw": True, "metadata": _MARK}

    def line(state: str) -> dict[str, str]:
        return {"text/plain": f"{step}: {state} {time.monotonic() - began:.0f} s"}

    shown = sys.modules["IPython.display"].display(line("so far"), display_id=True, **options)
    ending = "stopped after"
    try:
        yield lambda: shown.update(line("so far"), **options)
        ending = "done in"
    finally:
        shown.update(line(ending), **options)


def _in_a_kernel() -> bool:
    shell = sys.modules["IPython"].get_ipython() if "IPython.display" in sys.modules else None
    return hasattr(shell, "kernel")


def show(step: str) -> AbstractContextManager[Tick]:
    """The Display that suits this process. Jupyter would put standard error in a red box."""
    return _in_the_notebook(step) if _in_a_kernel() else _on_standard_error(step)


class _NotebookLine(io.TextIOBase):
    """Each write takes the last one's place, even if other output has come in between."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._options = {"raw": True, "metadata": _MARK}
        display = sys.modules["IPython.display"].display
        self._shown = display({"text/plain": ""}, display_id=True, **self._options)

    def write(self, text: str) -> int:
        if text.strip():
            self._shown.update({"text/plain": text.strip()}, **self._options)
        return len(text)


def bar_stream() -> Any:
    """Where a text progress bar goes. A saved notebook would not keep a widget."""
    return _NotebookLine() if _in_a_kernel() else sys.stderr
