"""The forms' time against their area."""

import pandas as pd
from matplotlib.axes import Axes

from ...arguments import as_instance
from ...errors import ArgumentError
from ..plots import canvas
from .table import FORMS, RTL


def draw_forms(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Our rows of what `compare_forms` gave, each at its reported clock."""
    table = as_instance(table, "table", pd.DataFrame)
    if "form" not in table.index.names or not {"cycles", "fmax_mhz", "luts"} <= set(table):
        raise ArgumentError("table must be one that compare_forms() gave")
    ours, ax = table[table.index.isin(FORMS, level="form")], canvas.axes(ax)
    for number, (name, rows) in enumerate(ours.groupby("accelerator", sort=False)):
        luts, times = rows["luts"].astype(float), (rows["cycles"] / rows["fmax_mhz"]).astype(float)
        ax.plot(luts, times, canvas.MARKERS[number], color=canvas.COLOURS[number], label=name)
        for (_, form), *point in zip(rows.index, luts, times, strict=True):
            offset = (0, -15 if form == RTL else 7)  # it lies close to the block diagram
            ax.annotate(form, tuple(point), offset, textcoords="offset points", ha="center")
    ax.set_yscale("log")
    canvas.plain_log_ticks(ax.yaxis)
    ax.margins(0.12)
    ax.set_xlim(left=0)
    ax.set_xlabel("LUTs in the whole overlay")
    ax.set_ylabel(f"One product or transform, {canvas.MICROSECONDS}")
    ax.grid(color=canvas.FAINT)
    source = "counted cycles over nextpnr's reported clock, not measured"
    canvas.headline(ax, "Three ways to write an accelerator", "", source)
    canvas.legend(ax)
    return ax
