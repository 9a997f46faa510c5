"""Redraws the headline plot, and rewrites the tables of figures in the docs."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, product
from pathlib import Path

import pandas as pd

import pynq_ntru as ntru
from pynq_ntru.ntru.designs import DESIGNS
from pynq_ntru.study import paper
from pynq_ntru.study.counts import FROM_PYTHON, GENERATE, STOCK, Counts, counts_of
from pynq_ntru.study.plots.image import save_plot
from pynq_ntru.study.table import STAGES
from pynq_ntru.study.workload import OPERATIONS

from .arm_sysroot import TRIPLETS
from .sensitivity import cases, worst_acceleration

DOCS = Path(__file__).resolve().parents[1] / "docs"
CLOCKS_MHZ = {"lite": 125, "stream": 125, "sves": 100, "sves-array": 100}
ULTRA96_MHZ = 250
SETS = ntru.PARAMETER_SETS
BATCH = 1000
ARRAY_SIZES = [16, 32, 48, 64]
HEADLINES = {
    "`stream`, one call": "design == 'stream' and m == 64 and batch == 1",
    "`sves`, one call": "design == 'sves' and m == 128 and batch == 1",
    f"`sves-array`, a batch of {BATCH:,}": "design == 'sves-array' and batch > 1",
}


def markdown(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """A table."""
    names = list(header)
    lines = [names, ["---"] * len(names), *rows]
    return "".join(f"| {' | '.join(map(str, cells))} |\n" for cells in lines)


def replace_table(page: str, name: str, table: str) -> None:
    """Put `table` between the page's two comments of that name."""
    path = DOCS / page
    pattern = re.compile(rf"(?<=<!-- {name} -->\n).*(?=<!-- /{name} -->)", re.DOTALL)
    text, found = pattern.subn(f"\n{table}\n", path.read_text(encoding="utf-8"))
    if not found:
        raise ValueError(f"{path} has no place for the table {name}")
    path.write_text(text, encoding="utf-8")


def _span(values: pd.Series, form: str = ".1f") -> str:
    return f"{values.min():{form}} to {values.max():{form}}"


def _overlays(table: pd.DataFrame) -> Iterator[tuple[list[object], pd.DataFrame]]:
    for (design, m, clock), part in table.groupby(["design", "m", "clock_mhz"], sort=False):
        marked = " (above its timing)" * bool((part.status == "above timing").any())
        marked += " (no bitstream)" * bool(part.fmax_mhz.isna().any())
        yield [f"`{design}`", m, f"{clock:g}{marked}"], part


def _spans(rows: pd.DataFrame, gain: str) -> list[str]:
    return [_span(rows[gain][rows.operation == name]) for name in OPERATIONS]


def ranges(table: pd.DataFrame, gains: Mapping[str, str]) -> str:
    """Each overlay's worst and best set, in the columns `gains`, under the headings it gives."""
    header = [f"{name.title()}{suffix}" for suffix in gains.values() for name in OPERATIONS]
    rows = (
        [*overlay, *(span for gain in gains for span in _spans(part, gain))]
        for overlay, part in _overlays(table)
    )
    return markdown(["Design", "M", "MHz", *header], rows)


def headlines(table: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The rows behind each line of the README's table."""
    return {name: table.query(rows) for name, rows in HEADLINES.items()}


def headline_table(table: pd.DataFrame) -> str:
    """From Python, and then from C beside the paper."""
    published = next(f for f in paper.FACTORS if f.is_range and f.design == "stream").published
    rows = []
    for name, part in headlines(table).items():
        first = part.iloc[0]
        spans = [*_spans(part, "python_acceleration"), _spans(part, "acceleration")[0]]
        overlay = f"`{first.design}`, M={first.m}, {first.clock_mhz:g} MHz"
        rows.append([overlay, name.partition(", ")[2], *(f"{span}x" for span in spans)])
    theirs = f"{_span(pd.Series(published))}x"
    rows.append(["The published design, measured", "one call", "", "", theirs])
    return markdown(["Design", "", "Encrypt", "Decrypt", "Encrypt, from C"], rows)


def by_set(table: pd.DataFrame, operation: str) -> str:
    """The headline overlays from Python."""
    parts = headlines(table[table.operation == operation])
    rows = []
    for ours in zip(*(part.itertuples() for part in parts.values()), strict=True):
        cells = [
            (f"{row.cycles:,.0f}", f"{row.python_call_us:.0f}", f"{row.python_acceleration:.1f}x")
            for row in ours
        ]
        rows.append([ours[0].params, f"{ours[0].python_software_us:,.0f}", *chain(*cells)])
    each = [(f"{name}: cycles", "µs", "Acceleration") for name in parts]
    return markdown(["Set", "Software µs", *chain(*each)], rows)


def array_sizes(table: pd.DataFrame) -> str:
    """What more engines, and more units in each, are worth to a batch."""
    rows = []
    for (design, m), part in table.groupby(["design", "m"]):
        cycles = [_span(part.cycles[part.operation == name], ",.0f") for name in OPERATIONS]
        rows.append([DESIGNS[design].engines, m, *cycles, *_spans(part, "python_acceleration")])
    header = [f"{name.title()}{suffix}" for suffix in (", cycles", "") for name in OPERATIONS]
    return markdown(["Engines", "M", *header], rows)


def python_share() -> str:
    """What a single call does outside our C, on the set where that is most."""
    rows = []
    for arch, path, operation in product(TRIPLETS, ("sves", STOCK), (*OPERATIONS, GENERATE)):
        if operation == GENERATE and path != STOCK:
            continue
        calls = [counts_of(arch, path, name, operation, FROM_PYTHON) for name in SETS]
        most = pd.DataFrame(
            (c.python_instructions, c.all_system_calls, c.bytecodes, _share(c)) for c in calls
        ).max()
        call = "generate_keypair" if operation == GENERATE else operation
        overlay = "None" if path == STOCK else path
        cells = [*(f"{value:,.0f}" for value in most[:3]), f"{most[3]:.1%}"]
        rows.append([arch, f"`{call}`", f"`{overlay}`", *cells])
    columns = ["Instructions", "System calls, C's too", "Bytecodes", "Share of all instructions"]
    return markdown(["", "Call", "Overlay", *columns], rows)


def _share(call: Counts) -> float:
    return call.python_instructions / (call.python_instructions + call.instructions)


def doubling(table: pd.DataFrame) -> str:
    """The headlines' worst sets, when one cost is doubled."""
    parts = {
        f"{name}: {operation}": part[part.operation == operation]
        for name, part in headlines(table).items()
        for operation in OPERATIONS
    }
    rows = (
        [what, *(f"{worst_acceleration(part, costs, cycles):.1f}" for part in parts.values())]
        for what, costs, cycles in cases()
    )
    return markdown(["Twice the cost", *parts], rows)


def split(table: pd.DataFrame) -> str:
    """One encryption by stage."""
    rows = table.query(
        f"params == '{paper.MAIN_SET}' and operation == 'encrypt' and m in (8, 64, 128)"
    )
    first = rows.iloc[0]
    paths = [("Stock libntru", first, "software"), ("Our software", first, "tuned")]
    paths += [(f"`{row.design}`, M={row.m}", row, "accelerated") for _, row in rows.iterrows()]
    columns = [*(f"{stage}_us" for stage in STAGES), "us"]
    python = {"software": "python_software_us", "accelerated": "python_call_us"}
    return markdown(
        ["µs", "Multiplication", "Hashing", "Other software", "Transfer", "From C", "From Python"],
        (
            [
                name,
                *(f"{row[f'{path}_{end}']:.0f}" for end in columns),
                f"{row[python[path]]:.0f}" if path in python else "",
            ]
            for name, row, path in paths
        ),
    )


def with_stock_software(table: pd.DataFrame) -> str:
    """What encryption would gain from our multiplier and driver inside libntru's own code."""
    rows = []
    for design, m in (("lite", 8), ("stream", 6), ("stream", 64)):
        part = table[(table.design == design) & (table.m == m) & (table.operation == "encrypt")]
        kept = part.software_us - part.software_multiplication_us
        offloaded = part.accelerated_multiplication_us + part.accelerated_transfer_us
        gains = (part.software_us / (kept + offloaded), part.acceleration)
        rows.append([f"`{design}`", m, *map(_span, gains)])
    return markdown(["Design", "M", "With libntru's hashing and packing", "With ours"], rows)


def calibration() -> str:
    """The model against the paper."""
    return markdown(
        ["Board", "Design", "M", "MHz", "Set", "Paper", "Model", "Error", ""],
        (
            [
                *row[:5],
                row.paper,
                f"{row.model:.2f}",
                f"{round(row.error_percent):+d}%",
                "fitted" if row.fitted else "predicted",
            ]
            for row in paper.calibration().itertuples(index=False)
        ),
    )


def _sweep(
    units: Mapping[str, list[int]], batch: int = 1, board: str = "Pynq-Z2", mhz: float = 0
) -> pd.DataFrame:
    return pd.concat(
        [
            ntru.sweep(SETS, name, m, mhz or CLOCKS_MHZ[name], board, batch=batch, simulate=True)
            for name, m in units.items()
        ],
        ignore_index=True,
    )


def main() -> None:
    """Every figure here is modelled, so it comes out the same on any machine."""
    shipped = {name: list(design.shipped) for name, design in DESIGNS.items() if name in CLOCKS_MHZ}
    largest = {name: [max(units)] for name, units in shipped.items()}
    single, batched = _sweep(shipped), _sweep(largest, BATCH)
    both = pd.concat([single, batched], ignore_index=True)
    ultra96 = _sweep({"lite": [8], "stream": [6, 64], "sves": [128]}, 1, "Ultra96", ULTRA96_MHZ)

    (DOCS / "images").mkdir(exist_ok=True)
    encrypt = both.query("operation == 'encrypt' and (batch > 1) == (design == 'sves-array')")
    save_plot(ntru.plots.acceleration_vs_m, encrypt, DOCS / "images/acceleration.png", force=True)
    from_c = {"acceleration": "", "fabric_gain": ", `fabric_gain`"}
    each_way = {"python_acceleration": "", "acceleration": ", from C"}
    replace_table("../README.md", "headline", headline_table(both))
    replace_table("results.md", "from-python", ranges(single, {"python_acceleration": ""}))
    replace_table("results.md", "batches", ranges(batched, each_way))
    replace_table("results.md", "encrypt", by_set(both, "encrypt"))
    replace_table("results.md", "decrypt", by_set(both, "decrypt"))
    replace_table("results.md", "python-share", python_share())
    replace_table("results.md", "from-c", ranges(single, from_c))
    replace_table("results.md", "split", split(single))
    replace_table("results.md", "stock-software", with_stock_software(single))
    replace_table("results.md", "ultra96", ranges(ultra96, each_way))
    sizes = _sweep({"sves": largest["sves"], "sves-array": ARRAY_SIZES}, BATCH)
    replace_table("sves-array.md", "array-sizes", array_sizes(sizes))
    replace_table("timing-model.md", "calibration", calibration())
    replace_table("timing-model.md", "doubling", doubling(both))


if __name__ == "__main__":
    main()
