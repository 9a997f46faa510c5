"""A sweep's main columns, as text for a terminal or as LaTeX."""

import pandas as pd

from .latex import latex_table
from .table import (
    ABOVE_TIMING,
    FIGURES,
    MEASURED,
    MODELLED,
    OK,
    incompleteness,
    leading_caller,
    timing_unknown,
    upgraded,
)

_POINT = {
    "board": "board",
    "params": "set",
    "design": "design",
    "m": "M",
    "clock_mhz": "MHz",
    "batch": "batch",
    "timing": "timing",
}
_SHARED_FORMS = {"clock_mhz": "{} MHz", "batch": "batches of {}"}
_RESULTS = {
    "cycles": ("cycles", "{:,.0f}"),
    "stock_us": ("stock us", "{:,.0f}"),
    "ours_us": ("ours us", "{:,.0f}"),
    "python_acceleration": ("from Python", "{:.2f}x"),
    "acceleration": ("from C", "{:.2f}x"),
    "software_gain": ("= software", "{:.2f}x"),
    "fabric_gain": ("* fabric", "{:.2f}x"),
    "estimated_luts": ("est. LUTs", "{:,.0f}"),
}
_FOOTNOTES = {
    MEASURED: "Measured times were taken on a board.",
    MODELLED: "Cycles are from the simulated RTL. Times are modelled, not measured on a board.",
}
_UNKNOWN = "timing unknown"


def _title_and_cells(table: pd.DataFrame) -> tuple[str, pd.DataFrame]:
    """What all rows share stands once, in the title."""
    numbers = {name: table[name].astype(float) for name in ("m", "clock_mhz", "batch")}
    point = table[list(_POINT)].astype(str)
    point = point.assign(
        m=numbers["m"].map("{:g}".format),
        clock_mhz=numbers["clock_mhz"].map("{:.4g}".format),
        batch=numbers["batch"].fillna(1).map("{:,.0f}".format),
    )
    shared = [name for name in _POINT if name != "m" and point[name].nunique() == 1]
    singly = (point["batch"] == "1").all()
    said = [name for name in shared if name != "timing" and not (name == "batch" and singly)]
    title = ", ".join(_SHARED_FORMS.get(name, "{}").format(point[name].iloc[0]) for name in said)
    work = "one attempt on a longest message" if singly else "for each longest message"

    cells = point.drop(columns=shared).rename(columns=_POINT).assign(operation=table["operation"])
    _, stock, ours = FIGURES[leading_caller(table)]
    table = table.assign(stock_us=table[stock], ours_us=table[ours])
    for name, (heading, form) in _RESULTS.items():
        if table[name].notna().any():
            cells[heading] = ["-" if pd.isna(cell) else form.format(cell) for cell in table[name]]
    status = table["status"].astype(str).mask(timing_unknown(table), _UNKNOWN)
    if (status != OK).any():
        cells["status"] = status
    return f"{title}{': ' * bool(title)}{work}, with the key loaded", cells


def _notes(table: pd.DataFrame) -> list[str]:
    too_fast = table["note"][table["status"] == ABOVE_TIMING].unique()
    notes = [f"{ABOVE_TIMING}: {note}." for note in too_fast]
    if timing_unknown(table).any():
        notes.append(f"{_UNKNOWN}: no bitstream of this Verilog shows that it meets the clock.")
    if table["estimated_luts"].notna().any():
        notes.append("LUTs are Yosys's estimate, before place and route.")
    if table["acceleration"].notna().any():
        notes.append(f"Times are from {leading_caller(table)}. Factors are over stock libntru.")
        notes += [_FOOTNOTES.get(timing, timing) for timing in table["timing"].unique()]
    if cut_short := incompleteness(table):
        notes.append(f"INCOMPLETE: {cut_short}.")
    return notes


def summary(table: pd.DataFrame) -> str:
    """For a terminal."""
    table = upgraded(table).reset_index(drop=True)
    if table.empty:
        return "No point was finished."
    title, cells = _title_and_cells(table)
    return "\n".join([title, cells.to_string(index=False), *_notes(table)])


def summary_latex(table: pd.DataFrame) -> str:
    """The same, with the title and the notes as its caption."""
    table = upgraded(table).reset_index(drop=True)
    title, cells = _title_and_cells(table)
    headings = {"* fabric": "\N{MULTIPLICATION SIGN} fabric"}
    cells = cells.rename(
        columns=lambda name: headings.get(name, name.replace(" us", " \N{MICRO SIGN}s"))
    )
    notes = (note[0].upper() + note[1:] for note in _notes(table))
    return latex_table(cells, " ".join([f"{title}.", *notes]))
