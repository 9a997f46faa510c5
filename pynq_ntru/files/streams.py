"""Paths and open files, behind a reader that never reads short and a writer that writes all."""

import io
import os
import select
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from ..arguments import as_path
from ..atomic import StrPath, atomic_output
from ..errors import ArgumentError, ArgumentTypeError, InputError, OutputError
from ..key_guard import spare_key_in

PathOrFile = StrPath | BinaryIO

OWNER_ONLY, EVERYONE = 0o600, 0o666  # less the umask


def _is_open_file(value: object, method: str, what: str) -> bool:
    if isinstance(value, str | os.PathLike):
        return False
    if isinstance(value, io.TextIOBase) or not hasattr(value, method):
        raise ArgumentTypeError(
            f"{what} must be a path or a file open in binary mode, not {type(value).__name__}"
        )
    if getattr(value, "closed", False):
        raise ArgumentError(f"{what} is a closed file")
    return True


def is_same_file(first: Any, second: Any) -> bool:
    """Whether two paths or open files are one regular file, under whatever names."""
    try:
        a, b = (
            os.fstat(each.fileno()) if hasattr(each, "fileno") else Path(each).stat()
            for each in (first, second)
        )
    except (OSError, TypeError, ValueError):  # not there yet, or not on a file system
        return False
    return stat.S_ISREG(a.st_mode) and os.path.samestat(a, b)


class Reader:
    """Reads from a binary file."""

    def __init__(self, file: Any, name: str) -> None:
        self._file, self._name = file, name

    def read(self, length: int) -> bytes:
        """The next `length` bytes. Fewer mean that the input has ended."""
        parts = []
        try:
            while length and (part := self._file.read(length)) != b"":
                if part is None:  # a non-blocking pipe that is empty for now
                    select.select([self._file], [], [])
                    continue
                parts.append(part)
                length -= len(part)
        except OSError as error:
            raise InputError(f"cannot read {self._name}: {error.strerror or error}") from error
        return b"".join(parts)


class Writer:
    """Writes to a binary file."""

    def __init__(self, file: Any, name: str) -> None:
        self._file, self._name = file, name

    def write(self, data: bytes) -> None:
        """Write all of `data`, and flush it."""
        try:
            if isinstance(self._file, io.RawIOBase):
                rest = memoryview(data)
                while rest:
                    written = self._file.write(rest)
                    if written is None:  # a non-blocking pipe that is full for now
                        select.select([], [self._file], [])
                    rest = rest[written:]
            else:
                self._file.write(data)
                self._file.flush()
        except BrokenPipeError:
            raise  # the reader has left, which a command ends quietly on
        except OSError as error:
            raise OutputError(f"cannot write {self._name}: {error.strerror or error}") from error


@contextmanager
def open_reader(source: PathOrFile) -> Iterator[Reader]:
    """Read from a path, or from an open file, which stays open."""
    if _is_open_file(source, "read", "the input"):
        yield Reader(source, "the input")
        return
    path = as_path(source, "the input")
    with ExitStack() as cleanup:
        try:
            file = cleanup.enter_context(open(path, "rb", buffering=0))
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from error
        yield Reader(file, path)


@contextmanager
def open_both(
    source: PathOrFile, target: PathOrFile, *, force: bool, mode: int
) -> Iterator[tuple[Reader, Writer]]:
    """Open an input and an output. A path's output appears only if the block succeeds."""
    if is_same_file(source, target):
        raise OutputError("the output is the input file; give it another name")
    with open_reader(source) as reader:
        if _is_open_file(target, "write", "the output"):
            spare_key_in(target)
            yield reader, Writer(target, "the output")
        else:
            path = as_path(target, "the output")
            with atomic_output(path, force=force, mode=mode) as file:
                yield reader, Writer(file, path)
