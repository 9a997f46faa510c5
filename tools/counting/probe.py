"""How a program under the emulator talks to the plugin. See plugin/counter.h."""

import ctypes
import operator
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, fields
from enum import IntEnum
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from pynq_ntru.study.counts import Counts

T = TypeVar("T")
EVENTS = [field.name for field in fields(Counts)]

_REQUEST = 0x7777
_system_call = ctypes.CDLL(None).syscall
_system_call.argtypes = [ctypes.c_size_t] * 6
_Totals = ctypes.c_uint64 * (2 * len(EVENTS))
_Log = ctypes.c_uint64 * (1 + len(EVENTS)) * 256
_random_bytes = ctypes.create_string_buffer(1 << 20)


class Request(IntEnum):
    """As `enum request` has them."""

    WATCH, COUNT, MARK, UNTRACED, RANDOM, CONFIGURE = range(6)
    MAP_REGISTERS, UNCACHED, SYNC, KEEP_RESPONSES, LOG_TRANSFERS = range(6, 11)


def ask(request: Request, start: int = 0, length: int = 0, extra: int = 0, text: int = 0) -> None:
    """Most requests are about a range of addresses."""
    _system_call(_REQUEST, request, start, length, extra, text)


def configure(simulator: Path, pool: int, pool_bytes: int, pool_address: int) -> None:
    """Start a simulator, whose DMA engine finds the memory `pool` at `pool_address`."""
    path = ctypes.create_string_buffer(os.fsencode(simulator))
    ask(Request.CONFIGURE, pool, pool_bytes, pool_address, ctypes.addressof(path))


@contextmanager
def keeping_responses(folder: Path) -> Iterator[None]:
    """Simulate no request twice. None may change what the fabric holds, as loading a key does."""
    folder.mkdir(parents=True, exist_ok=True)
    path, nowhere = map(ctypes.create_string_buffer, (os.fsencode(folder), b""))
    ask(Request.KEEP_RESPONSES, text=ctypes.addressof(path))
    yield
    ask(Request.KEEP_RESPONSES, text=ctypes.addressof(nowhere))


def supply_random(data: bytes, *, restarts: bool = False) -> None:
    """From now on `getrandom` gives these bytes, over and over; or the kernel's, if none.

    With `restarts`, each call begins with the first.
    """
    _random_bytes.raw = data
    ask(Request.RANDOM, ctypes.addressof(_random_bytes), len(data), restarts)


def _totals(function: Callable[[], T], check: Callable[[T], object]) -> list[int]:
    totals = _Totals()
    address = ctypes.addressof(totals)
    ask(Request.COUNT, address)
    result = function()
    ask(Request.COUNT)
    check(result)
    ask(Request.COUNT, address)
    del result  # freeing it is part of the price
    ask(Request.COUNT)
    return list(totals)


def count(function: Callable[[], T], check: Callable[[T], object] = bool) -> tuple[Counts, Counts]:
    """What `function` does beyond one that does nothing, and how much of it during a transfer.

    `check` is given its result.
    """
    for _ in range(12):  # until the interpreter has settled on its specialised bytecodes
        idle = _totals(lambda: None, bool)
    pairs = zip(_totals(function, check), idle, strict=True)
    totals = [max(0, total - overhead) for total, overhead in pairs]
    return Counts(*totals[: len(EVENTS)]), Counts(*totals[len(EVENTS) :])


def count_by_transfer(
    function: Callable[[], T], check: Callable[[T], object]
) -> tuple[Counts, list[tuple[int, Counts]]]:
    """As `count`, with each transfer by DMA: its cycles, and what happens during it."""
    log = _Log()
    ask(Request.LOG_TRANSFERS, ctypes.addressof(log), ctypes.sizeof(log))
    whole, overlapped = count(function, check)
    ask(Request.LOG_TRANSFERS)
    entries = [*(list(entry) for entry in log if entry[0]), [0, *astuple(overlapped)]]
    return whole, [
        (start[0], Counts(*map(operator.sub, end[1:], start[1:])))
        for start, end in pairwise(entries)
    ]
