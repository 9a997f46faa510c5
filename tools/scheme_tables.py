"""Rewrites the tables of modelled times in docs/kem.md, pke.md, lattice.md and mlkem.md."""

from collections.abc import Iterable, Iterator
from itertools import product

from pynq_ntru import kem, pke
from pynq_ntru.study.openssl_counts import OPERATIONS, openssl_microseconds
from pynq_ntru.study.schemes import counted_call, counted_calls

from .figures import markdown, replace_table

CLOCK_MHZ = 125
MLKEM_CLOCK_MHZ = 1000 / 6  # the fastest that is safe for its bitstream


def sets_of(design: str) -> list[str]:
    """The mechanisms that it serves."""
    return [name for name, each in kem.PARAMETER_SETS.items() if design in each.designs]


def _beside_amdahl(
    sets: Iterable[str], operations: Iterable[str], design: str, *others: str
) -> str:
    header = ["Set", "Operation", "Software, µs", "Cycles", f"`{design}`, µs", "Acceleration"]
    header += ["Amdahl's limit", "Share of it", *(f"Acceleration on `{each}`" for each in others)]
    rows = []
    for case in product(sets, operations):
        software, fabric = counted_call(*case), counted_call(*case, design)
        before, after = software.microseconds(), fabric.microseconds(CLOCK_MHZ)
        gain, limit = before / after, software.amdahl_limit
        rows.append([*case, f"{before:,.0f}", f"{fabric.cycles:,}", f"{after:,.0f}"])
        rows[-1] += [f"{gain:.2f}x", f"{limit:.2f}x", f"{gain / limit:.0%}"]
        for other in others:
            rows[-1].append(f"{before / counted_call(*case, other).microseconds(CLOCK_MHZ):.2f}x")
    return markdown(header, rows)


def baselines_us(name: str, operation: str) -> list[float]:
    """Our C from Python, and OpenSSL from C where that was counted."""
    ours = counted_call(name, operation).microseconds()
    return [ours, openssl_microseconds(name, operation)] if operation in OPERATIONS else [ours]


def _mlkem_rows() -> Iterator[list[str]]:
    for (name, operation, path), call in counted_calls().items():
        if path == "mlkem":
            before, after = baselines_us(name, operation), call.microseconds(MLKEM_CLOCK_MHZ)
            ours, openssl, *_ = *(f"{each:,.0f}" for each in before), ""
            figures = f"{call.cycles:,}", f"{after:,.0f}", f"{min(before) / after:.1f}x"
            yield [name, operation, ours, openssl, *figures]


def tables() -> dict[str, str]:
    """By page."""
    header = ["Set", "Operation", "Our C, µs", "OpenSSL, µs", "Cycles", "`mlkem`, µs"]
    return {
        "kem.md": _beside_amdahl(sets_of("stream"), OPERATIONS, "stream", "lite"),
        "pke.md": _beside_amdahl(pke.PARAMETER_SETS, ["encrypt", "decrypt"], "stream", "lite"),
        "lattice.md": _beside_amdahl(sets_of("ntt"), OPERATIONS, "ntt"),
        "mlkem.md": markdown([*header, "Acceleration"], _mlkem_rows()),
    }


if __name__ == "__main__":
    for page, table in tables().items():
        replace_table(page, "times", table)
