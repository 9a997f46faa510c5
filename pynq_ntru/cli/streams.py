"""The standard streams, any of which may be closed. Only a command's result goes to stdout."""

import io
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from ..errors import InputError, OutputError
from ..key_guard import spare_key_in

PIPE = "-"
STANDARD_OUTPUT = (PIPE, "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")

_STDOUT_CLOSED = "cannot write the output: standard output is closed"


class _Unread(io.StringIO):
    """Stands for a closed standard output, so that a long build ends before the loss is told."""


def tell(text: str) -> None:
    """Write a line to standard error, if anything is there to take it."""
    with suppress(OSError):
        sys.stderr.write(f"{text}\n")  # in one piece, as threads may share it
        sys.stderr.flush()


def standard_input() -> io.FileIO:
    """It as a binary file."""
    if sys.stdin is None:
        raise InputError("cannot read the input: standard input is closed")
    return io.FileIO(sys.stdin.fileno(), "r", closefd=False)


def require_standard_output() -> None:
    """Raise at once if it is closed."""
    if isinstance(sys.stdout, _Unread):
        raise OutputError(_STDOUT_CLOSED)


def _fill_closed_descriptors() -> None:
    """Or a file of ours would get such a number, and with it some library's messages."""
    # Unlike /dev/null, a folder fails to be read or written, also by the name /dev/stdin.
    for descriptor, stand_in in enumerate([("/", os.O_RDONLY)] * 2 + [(os.devnull, os.O_WRONLY)]):
        try:
            os.fstat(descriptor)
        except OSError:
            os.set_inheritable(os.open(*stand_in), True)  # it takes the lowest free number


def _flush_or_discard(stream: TextIO) -> None:
    """Python would try again at exit, and change the exit status."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def usable_streams() -> Iterator[None]:
    """Give every stream a stand-in if it is closed. Python would print to stdout for stderr."""
    _fill_closed_descriptors()
    sys.stdout = sys.stdout or _Unread()
    sys.stderr = sys.stderr or open(os.devnull, "w", errors="replace")  # noqa: SIM115
    try:
        yield
    finally:
        _flush_or_discard(sys.stdout)
        _flush_or_discard(sys.stderr)


@contextmanager
def delivering_output() -> Iterator[None]:
    """Raise unless all that the block prints arrives, and harms no key."""
    spare_key_in(sys.stdout)
    yield
    sys.stdout.flush()
    if isinstance(sys.stdout, _Unread) and sys.stdout.tell():
        raise OutputError(_STDOUT_CLOSED)


@contextmanager
def telling_warnings() -> Iterator[None]:
    """Show the block's warnings as the command's own messages, with no path or line of code."""
    with warnings.catch_warnings():
        warnings.simplefilter("always", UserWarning)
        warnings.showwarning = lambda message, *_, **__: tell(f"pynq-ntru: {message}")
        yield
