"""Finds out before a long run that its result could not be saved."""

import os
from contextlib import suppress
from pathlib import Path

from .atomic import atomic_output
from .errors import NtruError


class _OnlyTryingError(NtruError):
    """Ends the attempt before the file takes its name."""


def check_output(path: str | os.PathLike[str], force: bool) -> None:
    """Raise what writing `path` would, and write nothing."""
    if Path(path).is_fifo():  # whose reader would take this for the end
        return
    with suppress(_OnlyTryingError), atomic_output(path, force=force):
        raise _OnlyTryingError
