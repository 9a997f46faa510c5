"""Where the time and the cycles go."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ...arguments import look_up
from ...ntru.designs import DESIGNS
from ...ntru.libntru.parameter_sets import find_params
from .. import paper
from ..table import MEASURED, PATHS, PYTHON, STAGES
from ..times import multiplier_cycles
from ..workload import MULTIPLICATIONS
from . import canvas
from .canvas import FAINT, INK, MICROSECONDS, MUTED, SMALL, TIMES
from .rows import label, shared_label, varying
from .selection import Selection

_STAGE_NAMES = ("multiplication", "hashing", "other software", "transfer")
_DOUBTS = {"": "", canvas.TOO_FAST: " (above timing)", canvas.UNKNOWN: " (timing unknown)"}
_STOCK, _TUNED = "stock libntru", "our software"


def _stages(row: pd.Series, path: str) -> list[float]:
    return [row[f"{path}_{stage}_us"] for stage in STAGES]


def _draw_stages(ax: Axes, bars: dict[str, list[float]]) -> None:
    parts = np.array(list(bars.values()))
    # Multiplication comes last, so that a ceiling's line falls where its bar would end without it.
    parts, names = np.roll(parts, -1, axis=1), np.roll(_STAGE_NAMES, -1)
    starts = parts.cumsum(axis=1) - parts
    colours = np.roll(canvas.COLOURS[: len(STAGES)], -1)
    for stage, (name, colour) in enumerate(zip(names, colours, strict=True)):
        ax.barh(list(bars), parts[:, stage], 0.66, starts[:, stage], color=colour, label=name)
    for place, (whose, dashes) in enumerate([("stock", "--"), ("our", ":")]):
        rest = starts[place, -1]
        name = f"Amdahl ceiling from C, with\n{whose} software: {parts[0].sum() / rest:.1f}{TIMES}"
        ax.axvline(rest, color=INK, linestyle=dashes, linewidth=1, label=name)


def time_split(table: pd.DataFrame, ax: Axes | None = None, *, caller: str | None = None) -> Axes:
    """One operation's time by stage, and the ceilings that even a free multiplier would meet."""
    stages = [f"{path}_{stage}_us" for path in PATHS for stage in STAGES]
    chosen = Selection(table, "acceleration", *stages)
    caller = chosen.take_times(caller)
    chosen.require(*stages)
    chosen.narrow("timing", "board", "operation", "params")
    chosen.narrow_each_design("clock_mhz")
    rows = chosen.rows
    first, named = rows.iloc[0], ["design", "m", *varying(rows)]
    bars = {_STOCK: _stages(first, "software"), _TUNED: _stages(first, "tuned")}
    from_python = {_STOCK: (first["stock_us"], 1.0)}  # Python cannot call our software alone
    for (_, row), doubt in zip(rows.iterrows(), canvas.doubts(rows), strict=True):
        name = label({column: row[column] for column in named}) + _DOUBTS[doubt]
        bars[name] = _stages(row, "accelerated")
        from_python[name] = (row["ours_us"], row["factor"])

    ax = canvas.axes(ax, (canvas.SIZE[0], max(3.4, 1.8 + 0.32 * len(bars))))
    _draw_stages(ax, bars)
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.8}
    ends = []
    for place, (name, parts) in enumerate(bars.items()):
        end = sum(parts)
        text = f"{sum(bars[_STOCK]) / end:.1f}{TIMES}" + " from C" * (caller == PYTHON)
        if caller == PYTHON and name in from_python:
            total, factor = from_python[name]
            ax.barh(place, max(0, total - end), 0.66, end, color=MUTED, label=PYTHON)
            end, text = max(end, total), f"{factor:.1f}{TIMES}" + f" ({text})" * (name != _STOCK)
        offset: dict[str, Any] = {"xytext": (4, 0), "textcoords": "offset points"}
        ax.annotate(text, (end, place), va="center", size=SMALL, bbox=backing, zorder=6, **offset)
        ends.append(end)

    ax.invert_yaxis()
    ax.set_xlim(0, (1.3 if caller == PYTHON else 1.1) * max(ends))
    ax.set_xlabel(f"Time for one message, from {caller} ({MICROSECONDS})")
    ax.grid(axis="x", color=FAINT)
    measured = first["timing"] == MEASURED
    source = "totals measured, split modelled" if measured else canvas.timing_text(rows)
    canvas.headline(ax, "Where the time goes", shared_label(rows, besides=named), source)
    canvas.footnote(ax, chosen)
    canvas.legend(ax)
    return ax


def cycles_vs_m(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """One set's fabric cycles, between the paper's formula and the least that M units need."""
    chosen = Selection(table, "cycles")
    chosen.require("cycles")
    chosen.take_latest()
    chosen.narrow("timing", "board", "operation", "params")
    chosen.narrow_each_design("batch")
    if (chosen.rows.groupby(["design", "m"])["cycles"].nunique() > 1).any():
        chosen.narrow_each_design("clock_mhz")  # a real memory's delay is in nanoseconds
    rows = chosen.rows.drop_duplicates(["design", "m"])
    ax, first = canvas.axes(ax), rows.iloc[0]
    params, operation = find_params(first["params"]), first["operation"]
    named = ["design", *varying(rows, besides=["design", "m", "clock_mhz"])]
    for values, line, style in canvas.styled_groups(rows, named):
        original = line["original"].iloc[0]
        whole = original in DESIGNS and DESIGNS[original].whole_scheme
        name = label(values) + ", the whole scheme" * whole
        ax.plot(line["m"], line["cycles"], linestyle="none", label=name, zorder=3, **style)

    units = range(max(1, int(rows["m"].min()) - 1), int(rows["m"].max()) + 2)
    products = look_up(MULTIPLICATIONS, operation, "operation")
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
        [products * multiplier_cycles(params, m, "encrypt") for m in units],
        color=MUTED,
        linewidth=1,
        linestyle=":",
        label=f"arithmetic alone{each}:\n" r"$\lceil N/M \rceil \, 2d$",
    )
    canvas.units_axis(ax, rows["m"])
    ax.set_yscale("log")
    canvas.plain_log_ticks(ax.yaxis)
    ax.set_ylabel("Fabric cycles for one message")
    ax.grid(axis="y", color=FAINT)
    where = "measured on the board" if first["timing"] == MEASURED else "simulated RTL"
    subject = shared_label(rows, besides=["board", "design", "m", "clock_mhz"])
    canvas.headline(ax, "Cycles against the paper's formula", subject, f"cycle counter, {where}")
    canvas.footnote(ax, chosen)
    canvas.legend(ax)
    return ax
