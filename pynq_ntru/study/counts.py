"""What the ARM binaries do in one call, as `make counts` recorded it under an emulator."""

import csv
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

from ..errors import NtruError

COUNTS_FILE = Path(__file__).with_name("instruction_counts.csv")
KEY_COLUMNS = ("arch", "path", "params", "operation")
DIGEST_PREFIX = "# Made by `make counts` from C sources with the SHA-256 "

# Besides the designs' names, a path is one of these.
STOCK = "stock"  # ntru_encrypt and ntru_decrypt
TUNED = "tuned"  # our SVES around libntru's multiplier


@dataclass(frozen=True)
class Counts:
    """Instructions by stage, and the events that cost far more than an instruction."""

    multiplication: int
    hashing: int
    other: int
    transfer: int  # the driver: building packets, copying them, checking the answer
    system_calls: int
    status_reads: int  # without those that find the fabric busy
    uncached_loads: int
    uncached_stored_bytes: int

    @property
    def instructions(self) -> int:
        """All stages together."""
        return self.multiplication + self.hashing + self.other + self.transfer


@cache
def _read() -> tuple[str, dict[tuple[str, ...], Counts]]:
    first, *lines = COUNTS_FILE.read_text(encoding="utf-8").splitlines()
    return first.removeprefix(DIGEST_PREFIX), {
        tuple(row[name] for name in KEY_COLUMNS): Counts(
            **{field.name: int(row[field.name]) for field in fields(Counts)}
        )
        for row in csv.DictReader(lines)
    }


def counted_sources() -> str:
    """The digest of the C sources that the counts were taken from."""
    return _read()[0]


def counts_of(arch: str, path: str, params: str, operation: str) -> Counts:
    """The counts for "armhf" or "arm64"."""
    try:
        return _read()[1][arch, path, params, operation]
    except KeyError:
        raise NtruError(f"{path} has no instruction counts: run `make counts`") from None
