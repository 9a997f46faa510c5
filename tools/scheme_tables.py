"""Rewrites the tables of modelled times in docs/kem.md and docs/pke.md."""

from collections.abc import Iterator

from pynq_ntru import kem, pke
from pynq_ntru.study.schemes import counted_call

from .figures import markdown, replace_table

CLOCK_MHZ = 125
_HEADER = ["Set", "Operation", "Software, µs", "Cycles", "`stream`, µs", "Acceleration"]
_HEADER += ["Amdahl's limit", "Share of it", "Acceleration on `lite`"]


def _rows(sets: list[str], operations: list[str]) -> Iterator[list[str]]:
    for name in sets:
        for operation in operations:
            software, stream, lite = (
                counted_call(name, operation, path) for path in ("software", "stream", "lite")
            )
            before, after = software.microseconds(), stream.microseconds(CLOCK_MHZ)
            gain, limit = before / after, software.amdahl_limit
            yield [
                *(name, operation, f"{before:,.0f}", f"{stream.cycles:,}", f"{after:,.0f}"),
                *(f"{gain:.2f}x", f"{limit:.2f}x", f"{gain / limit:.0%}"),
                f"{before / lite.microseconds(CLOCK_MHZ):.2f}x",
            ]


def tables() -> dict[str, str]:
    """By page."""
    ntru_sets = [name for name, each in kem.PARAMETER_SETS.items() if "stream" in each.designs]
    return {
        "kem.md": markdown(_HEADER, _rows(ntru_sets, ["generate", "encapsulate", "decapsulate"])),
        "pke.md": markdown(_HEADER, _rows(list(pke.PARAMETER_SETS), ["encrypt", "decrypt"])),
    }


if __name__ == "__main__":
    for page, table in tables().items():
        replace_table(page, "times", table)
