"""Keeps output from destroying a private key, which nothing could bring back.

A key is known by its looks alone, as docs/formats.md gives them, so a damaged one is kept too.
"""

import fcntl
import os
import stat
import struct
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from .errors import OutputError

MAX_KEY_FILE_BYTES = 1 << 20  # a key is under 4 KB, but may lie in a saved e-mail

_ALL_BUT_CAPITALS = bytes(set(range(256)) - set(ascii_uppercase.encode()))
_EXPORT_HEADER = struct.Struct(">HHBHH")


def _has_key_text(data: bytes) -> bool:
    return b"BEGINPYNQNTRUPRIVATEKEY" in data.translate(None, _ALL_BUT_CAPITALS)


def _is_private_export(data: bytes) -> bool:
    if len(data) < _EXPORT_HEADER.size:
        return False
    n, q, flags, ones, minus_ones = _EXPORT_HEADER.unpack_from(data)
    return bool((q, flags) == (2048, 3) and 0 < ones == minus_ones < n < q)


def _content(path: Path) -> bytes:
    """Nothing, unless `path` is a file that a key could be loaded from."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return b""
    small_file = stat.S_ISREG(status.st_mode) and 0 < status.st_size <= MAX_KEY_FILE_BYTES
    return path.read_bytes() if small_file else b""


def spare_key_at(path: str | os.PathLike[str]) -> None:
    """Raise if replacing the file at `path` might destroy a private key."""
    try:
        data = _content(Path(path))
    except PermissionError:  # as when a notebook, which runs as root on a board, made the key
        raise OutputError(
            f"{path} cannot be read, so it may be a private key; remove it first, if you mean to"
        ) from None
    if _has_key_text(data) or _is_private_export(data):
        raise OutputError(
            f"{path} holds a private key, which no other output may replace; "
            "choose another name, or remove it first"
        )


def spare_key_in(file: Any) -> None:
    """Raise if writing to the open `file` would spoil a private key. Text may follow a key text."""
    try:
        descriptor = file.fileno()
        if not (data := _content(Path(f"/proc/self/fd/{descriptor}"))):
            return
        appends = fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_APPEND
        at_the_end = appends or file.tell() >= len(data)
    except (AttributeError, OSError, TypeError, ValueError):  # it is not on a file system
        return
    if _is_private_export(data) or (_has_key_text(data) and not at_the_end):
        raise OutputError("the output holds a private key, which writing there would destroy")
