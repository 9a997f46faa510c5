"""What the ARM binaries do in one call, as `make counts` recorded it under an emulator."""

import csv
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path

from ..errors import NtruError

COUNTS_FILE = Path(__file__).with_name("instruction_counts.csv")
KEY_COLUMNS = ("arch", "path", "params", "operation", "caller", "part", "batch")
DIGEST_PREFIX = "# Made by `make counts` from sources with the SHA-256 "
FUNCTIONS_PREFIX = "# The calls ran these Python functions: "

# Besides the designs' names, a path is one of these.
STOCK = "stock"  # ntru_encrypt and ntru_decrypt
TUNED = "tuned"  # our SVES around libntru's multiplier
FROM_C, FROM_PYTHON = "c", "python"
WHOLE, OVERLAPPED = "whole", "overlapped"  # a call, and what it does while the fabric works
GENERATE = "generate"  # the operation of making a key pair

# These are counted from an empty cache, so only what a further message adds to them has a meaning.
_FOOTPRINT = ("cache_misses", "python_cache_misses", "fresh_lines", "python_fresh_lines")


@dataclass(frozen=True)
class Counts:
    """Instructions by stage, and the events that cost far more than an instruction.

    Python's are all that happen outside our C and libntru: in the interpreter, cffi and libc.
    """

    python_instructions: float = 0
    multiplication: float = 0
    hashing: float = 0
    other: float = 0
    transfer: float = 0  # the driver: building packets, copying them, checking the answer
    system_calls: float = 0  # getrandom apart
    python_system_calls: float = 0
    getrandom_calls: float = 0
    random_bytes: float = 0
    transfers: float = 0
    register_reads: float = 0  # without those that find the fabric busy
    register_writes: float = 0
    uncached_loads: float = 0
    uncached_stored_bytes: float = 0
    syncs: float = 0  # flushes and invalidations of a cached DMA buffer
    synced_bytes: float = 0
    cache_misses: float = 0
    python_cache_misses: float = 0
    fresh_lines: float = 0  # cache lines that the call wrote before it had read them
    python_fresh_lines: float = 0
    bytecodes: float = 0  # counted for single calls only

    @property
    def instructions(self) -> float:
        """Those of our C and libntru."""
        return self.multiplication + self.hashing + self.other + self.transfer

    @property
    def all_system_calls(self) -> float:
        """Whoever makes them."""
        return self.system_calls + self.python_system_calls + self.getrandom_calls + self.syncs

    def of_c(self) -> "Counts":
        """Without Python's."""
        return replace(self, **{name: 0 for name in vars(self) if name.startswith("python_")})

    def without_footprint(self) -> "Counts":
        """As if all its data were in the cache."""
        return replace(self, **dict.fromkeys(_FOOTPRINT, 0))

    def retried(self, attempts: float) -> "Counts":
        """With so many attempts for each message. Python knows nothing of them."""
        more = {name: value * attempts for name, value in vars(self.of_c()).items() if value}
        return replace(self, **more)


@cache
def _lines() -> list[str]:
    return COUNTS_FILE.read_text(encoding="utf-8").splitlines()


@cache
def _calls() -> dict[tuple[str, ...], dict[int, Counts]]:
    calls: dict[tuple[str, ...], dict[int, Counts]] = defaultdict(dict)
    for row in csv.DictReader(_lines()[2:]):
        counts = Counts(**{field.name: int(row[field.name]) for field in fields(Counts)})
        calls[tuple(row[name] for name in KEY_COLUMNS[:-1])][int(row["batch"])] = counts
    return dict(calls)


def counted_sources() -> str:
    """The digest of the sources that the counts were taken from."""
    return _lines()[0].removeprefix(DIGEST_PREFIX)


def counted_functions() -> list[str]:
    """The Python among those sources."""
    return _lines()[1].removeprefix(FUNCTIONS_PREFIX).split()


def _between(counted: dict[int, Counts], batch: int) -> Counts:
    """Interpolated. Past the longest batch that was counted, C pays even its fixed costs again."""
    sizes = sorted(counted)[1:]  # a single message has a way of its own
    longer = min(bisect_left(sizes, batch, 1), len(sizes) - 1)
    first, low, high = sizes[0], sizes[longer - 1], sizes[longer]

    def total(name: str) -> float:
        start, near, far = (float(getattr(counted[size], name)) for size in (first, low, high))
        if name in _FOOTPRINT:
            return max(0, far - start) / (high - first) * batch
        if batch > high and not name.startswith("python_"):
            return far / high * batch
        return near + max(0, far - near) / (high - low) * (batch - low)

    return Counts(**{field.name: total(field.name) for field in fields(Counts)})


def counts_of(
    arch: str,
    path: str,
    params: str,
    operation: str,
    caller: str = FROM_C,
    batch: int = 1,
    part: str = WHOLE,
) -> Counts:
    """The counts of a call on "armhf" or "arm64", with one attempt for each message."""
    counted = _calls().get((arch, path, params, operation, caller, part))
    if counted is None:
        raise NtruError(f"{path} has no instruction counts: run `make counts`")
    return _between(counted, batch) if batch > 1 else counted[1].without_footprint()
