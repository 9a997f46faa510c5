"""Redraws the headline plot, and rewrites the tables of figures in the docs."""

import re
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

import pynq_ntru as ntru
from pynq_ntru.ntru.designs import DESIGNS
from pynq_ntru.study import paper
from pynq_ntru.study.plots.image import save_plot
from pynq_ntru.study.table import STAGES

DOCS = Path(__file__).resolve().parents[1] / "docs"
CLOCKS_MHZ = {"lite": 125, "stream": 125, "sves": 100}
ULTRA96_MHZ = 250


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


def ranges(table: pd.DataFrame) -> str:
    """Each overlay's worst and best set."""
    rows = []
    for (design, m, clock), part in table.groupby(["design", "m", "clock_mhz"], sort=False):
        marked = " (above its timing)" * bool((part.status == "above timing").any())
        marked += " (no bitstream)" * bool(part.fmax_mhz.isna().any())
        operations = [part[part.operation == name] for name in ("encrypt", "decrypt")]
        spans = [
            _span(each[gain]) for gain in ("acceleration", "fabric_gain") for each in operations
        ]
        rows.append([f"`{design}`", m, f"{clock:g}{marked}", *spans])
    gains = ["Encrypt", "Decrypt", "Encrypt, `fabric_gain`", "Decrypt, `fabric_gain`"]
    return markdown(["Design", "M", "MHz", *gains], rows)


def by_set(table: pd.DataFrame, operation: str) -> str:
    """Times and accelerations of the largest `stream` and `sves`."""
    chosen = table[table.operation == operation]
    stream = chosen.query("design == 'stream' and m == 64")
    sves = chosen.query("design == 'sves' and m == 128")
    rows = [
        [
            multiplier.params,
            f"{multiplier.software_us:,.0f}",
            f"{multiplier.software_gain:.2f}x",
            *(
                cell
                for row in (multiplier, whole)
                for cell in (
                    f"{row.cycles:,.0f}",
                    f"{row.accelerated_us:.0f}",
                    f"{row.acceleration:.1f}x",
                )
            ),
        ]
        for multiplier, whole in zip(stream.itertuples(), sves.itertuples(), strict=True)
    ]
    each = [
        name
        for design in ("stream", "sves")
        for name in (f"`{design}` cycles", "µs", "Acceleration")
    ]
    return markdown(["Set", "Stock µs", "Software gain", *each], rows)


def split(table: pd.DataFrame) -> str:
    """One encryption by stage."""
    rows = table.query(
        f"params == '{paper.MAIN_SET}' and operation == 'encrypt' and m in (8, 64, 128)"
    )
    first = rows.iloc[0]
    paths = [("Stock libntru", first, "software"), ("Our software", first, "tuned")]
    paths += [(f"`{row.design}`, M={row.m}", row, "accelerated") for _, row in rows.iterrows()]
    columns = [*(f"{stage}_us" for stage in STAGES), "us"]
    return markdown(
        ["µs", "Multiplication", "Hashing", "Other software", "Transfer", "Total"],
        ([name, *(f"{row[f'{path}_{end}']:.0f}" for end in columns)] for name, row, path in paths),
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


def main() -> None:
    """Every figure here is modelled, so it comes out the same on any machine."""
    sets = ntru.PARAMETER_SETS
    table = pd.concat(
        [
            ntru.sweep(sets, name, list(DESIGNS[name].shipped), clock, simulate=True)
            for name, clock in CLOCKS_MHZ.items()
        ],
        ignore_index=True,
    )
    ultra96 = pd.concat(
        ntru.sweep(sets, name, units, ULTRA96_MHZ, "Ultra96", simulate=True)
        for name, units in {"lite": [8], "stream": [6, 64], "sves": [128]}.items()
    )
    (DOCS / "images").mkdir(exist_ok=True)
    encrypt = table[table.operation == "encrypt"]
    save_plot(ntru.plots.acceleration_vs_m, encrypt, DOCS / "images/acceleration.png", force=True)
    replace_table("results.md", "pynq-z2", ranges(table))
    replace_table("results.md", "encrypt", by_set(table, "encrypt"))
    replace_table("results.md", "decrypt", by_set(table, "decrypt"))
    replace_table("results.md", "split", split(table))
    replace_table("results.md", "stock-software", with_stock_software(table))
    replace_table("results.md", "ultra96", ranges(ultra96))
    replace_table("timing-model.md", "calibration", calibration())


if __name__ == "__main__":
    main()
