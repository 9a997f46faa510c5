"""What OpenSSL's ML-KEM does in one call from C, counted under the emulator as our own C is."""

import csv
from dataclasses import fields
from functools import cache
from pathlib import Path

from ..hardware.boards import PYNQ_Z2
from .counts import Counts
from .model import COSTS, c_time

COUNTS_FILE = Path(__file__).with_suffix(".csv")
KEY_COLUMNS = ("arch", "params", "operation")
OPERATIONS = ("generate", "encapsulate", "decapsulate")
VERSION_PREFIX = "# Made by `python -m tools.counting.openssl` from Debian 13's OpenSSL "


@cache
def openssl_counts() -> dict[tuple[str, ...], Counts]:
    """By KEY_COLUMNS. Keys are imported already, and drawing random bytes is left out."""
    rows = csv.DictReader(COUNTS_FILE.read_text(encoding="utf-8").splitlines()[1:])
    return {
        tuple(row[name] for name in KEY_COLUMNS): Counts(
            *(int(row[field.name]) for field in fields(Counts))
        )
        for row in rows
    }


def openssl_microseconds(params: str, operation: str) -> float:
    """Modelled on a Pynq-Z2."""
    return c_time(PYNQ_Z2, openssl_counts()[COSTS[PYNQ_Z2].arch, params, operation]).total
