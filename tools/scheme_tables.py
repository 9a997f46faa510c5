"""Rewrites the tables of modelled times in docs/kem.md, pke.md, lattice.md and mlkem.md."""

from collections.abc import Iterable, Iterator
from itertools import product

from pynq_ntru import kem, pke
from pynq_ntru.drivers.clock import fastest_safe_mhz
from pynq_ntru.hardware.boards import PYNQ_Z2
from pynq_ntru.hardware.catalog import require_build
from pynq_ntru.mlkem.designs import MLKEM
from pynq_ntru.study.model import COSTS, python_time
from pynq_ntru.study.openssl_counts import OPERATIONS, openssl_microseconds
from pynq_ntru.study.schemes import counted_call, counted_calls

from .figures import markdown, replace_table

CLOCK_MHZ = 125
MLKEM_CLOCK_MHZ = fastest_safe_mhz(PYNQ_Z2, require_build(PYNQ_Z2, MLKEM, 1))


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


def _budget_row(operation: str) -> list[str]:
    call, costs = counted_call("ML-KEM-768", operation, "mlkem"), COSTS[PYNQ_Z2]
    parts = [
        call.cycles / MLKEM_CLOCK_MHZ,
        call.counts.uncached_loads * costs.uncached_load_ns / 1000,
        call.counts.system_calls * costs.system_call_us,
        python_time(PYNQ_Z2, call.counts),
    ]
    allowed = min(baselines_us("ML-KEM-768", operation)) / 10
    rest = call.microseconds(MLKEM_CLOCK_MHZ) - sum(parts)
    return [operation, *(f"{each:.0f}" for each in (allowed, *parts, rest))]


def tables() -> dict[tuple[str, str], str]:
    """By page, and name in it."""
    times = [
        "Set",
        "Operation",
        "Our C, µs",
        "OpenSSL, µs",
        "Cycles",
        "`mlkem`, µs",
        "Acceleration",
    ]
    budget = ["ML-KEM-768, µs", "10x allows", "Fabric", "Uncached reads", "System calls", "Python"]
    pke_operations = "encrypt", "decrypt"
    return {
        ("kem.md", "times"): _beside_amdahl(sets_of("stream"), OPERATIONS, "stream", "lite"),
        ("pke.md", "times"): _beside_amdahl(pke.PARAMETER_SETS, pke_operations, "stream", "lite"),
        ("lattice.md", "times"): _beside_amdahl(sets_of("ntt"), OPERATIONS, "ntt"),
        ("mlkem.md", "times"): markdown(times, _mlkem_rows()),
        ("mlkem.md", "budget"): markdown([*budget, "The rest of C"], map(_budget_row, OPERATIONS)),
    }


if __name__ == "__main__":
    for place, table in tables().items():
        replace_table(*place, table)
