"""Where the time and the cycles go."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ...ntru.designs import DESIGNS
from ...ntru.libntru.parameter_sets import find_params
from .. import paper
from ..table import MEASURED, PATHS, STAGES
from ..times import multiplier_cycles
from ..workload import MULTIPLICATIONS
from . import canvas
from .canvas import FAINT, INK, MICROSECONDS, MUTED, SMALL, TIMES
from .rows import label, narrow, narrow_each_design, shared_label, usable, varying

_STAGE_NAMES = ("multiplication", "hashing", "other software", "transfer")


def _stages(row: pd.Series, path: str) -> list[float]:
    return [row[f"{path}_{stage}_us"] for stage in STAGES]


def time_split(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """One operation's time by stage, and the ceilings that even a free multiplier would meet."""
    rows = usable(table, *(f"{path}_{stage}_us" for path in PATHS for stage in STAGES))
    rows = narrow_each_design(narrow(rows, "timing", "board", "operation", "params"), "clock_mhz")
    first, named = rows.iloc[0], ["design", "m", *varying(rows)]
    bars = {"stock libntru": _stages(first, "software"), "our software": _stages(first, "tuned")}
    for (_, row), marked in zip(rows.iterrows(), canvas.too_fast(rows), strict=True):
        name = label({column: row[column] for column in named})
        bars[name + " (above timing)" * marked] = _stages(row, "accelerated")

    ax = canvas.axes(ax, (canvas.SIZE[0], max(3.2, 1.6 + 0.32 * len(bars))))
    parts = np.array(list(bars.values()))
    totals = parts.sum(axis=1)
    # Multiplication comes last, so that a ceiling's line falls where its bar would end without it.
    parts, names = np.roll(parts, -1, axis=1), np.roll(_STAGE_NAMES, -1)
    starts = parts.cumsum(axis=1) - parts
    colours = np.roll(canvas.COLOURS[: len(STAGES)], -1)
    for stage, (name, colour) in enumerate(zip(names, colours, strict=True)):
        ax.barh(list(bars), parts[:, stage], 0.66, starts[:, stage], color=colour, label=name)
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.8}
    for place, total in enumerate(totals):
        text = f"{totals[0] / total:.1f}{TIMES}"
        ax.text(
            total + 0.012 * totals.max(),
            place,
            text,
            va="center",
            size=SMALL,
            bbox=backing,
            zorder=6,
        )
    for place, (whose, dashes) in enumerate([("stock", "--"), ("our", ":")]):
        rest = starts[place, -1]
        name = f"Amdahl ceiling with\n{whose} software: {totals[0] / rest:.1f}{TIMES}"
        ax.axvline(rest, color=INK, linestyle=dashes, linewidth=1, label=name)

    ax.invert_yaxis()
    ax.set_xlim(0, 1.1 * totals.max())
    ax.set_xlabel(f"Time of one call ({MICROSECONDS})")
    ax.grid(axis="x", color=FAINT)
    measured = first["timing"] == MEASURED
    source = "totals measured, split modelled" if measured else canvas.timing_text(rows)
    canvas.headline(ax, "Where the time goes", shared_label(rows, besides=named), source)
    canvas.legend(ax)
    return ax


def cycles_vs_m(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """One set's fabric cycles, between the paper's formula and the least that M units need."""
    rows = narrow(usable(table, "cycles"), "timing", "board", "operation", "params")
    rows = rows.sort_values("clock_mhz").drop_duplicates(["design", "m"], keep="last").sort_index()
    ax, first = canvas.axes(ax), rows.iloc[0]
    params, operation = find_params(first["params"]), first["operation"]
    for values, line, style in canvas.styled_groups(rows, ["design"]):
        whole = values["design"] in DESIGNS and DESIGNS[values["design"]].whole_scheme
        name = label(values) + ", the whole scheme" * whole
        ax.plot(line["m"], line["cycles"], linestyle="none", label=name, zorder=3, **style)

    units = range(max(1, rows["m"].min() - 1), rows["m"].max() + 2)
    products = MULTIPLICATIONS[operation]
    each = " for each product" * (products > 1)
    ax.plot(
        units,
        [products * paper.stream_cycles(params, m) for m in units],
        color=INK,
        linewidth=1,
        label=f"paper's formula{each}:\n" r"$\lceil N/M \rceil \, 2d + 2N - 2d$",
    )
    ax.plot(
        units,
        [multiplier_cycles(params, m, operation) for m in units],
        color=MUTED,
        linewidth=1,
        linestyle=":",
        label=f"arithmetic alone{each}:\n" r"$\lceil N/M \rceil \, 2d$",
    )
    canvas.units_axis(ax, rows["m"])
    ax.set_yscale("log")
    canvas.plain_log_ticks(ax.yaxis)
    ax.set_ylabel("Fabric cycles of one call")
    ax.grid(axis="y", color=FAINT)
    where = "measured on the board" if first["timing"] == MEASURED else "simulated RTL"
    subject = shared_label(rows, besides=["board", "design", "m", "clock_mhz"])
    canvas.headline(ax, "Cycles against the paper's formula", subject, f"cycle counter, {where}")
    canvas.legend(ax)
    return ax
