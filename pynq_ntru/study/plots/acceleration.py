"""Acceleration over stock libntru: against M, against the clock, and by parameter set."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ...hardware.boards import PYNQ_Z2
from .. import paper
from ..table import C
from . import canvas
from .canvas import INK, SMALL, TIMES
from .rows import groups, label, sets_of, shared_label, varying
from .selection import Selection

_MAX_SERIES = len(canvas.COLOURS)
_LINEAR_UP_TO = 15  # above which the paper's marks would be lost
_LINES = {"encrypt": "-", "decrypt": "--"}
_PAPER_MARKERS = {"lite": "P", "stream": "*"}
_PAPER_LINES: tuple[Any, ...] = ("--", ":", "-.")
_CELL_MARKS = {canvas.TOO_FAST: "*", canvas.UNKNOWN: "?"}
_PAPER_SIZES = {"lite": 7, "stream": 11}


def _series_count(rows: pd.DataFrame, *besides: str) -> int:
    return len(list(groups(rows, varying(rows, besides=besides))))


def _draw_lines(ax: Axes, rows: pd.DataFrame, x: str) -> str:
    """A colour for each series and a line style for each operation. Returns what is shown."""
    along = [x, "operation"]
    if _series_count(rows, *along) > _MAX_SERIES:
        along.append("params")
    columns = varying(rows, besides=along)
    for values, series, style in canvas.styled_groups(rows, columns):
        for operation, line in groups(series, ["operation"]):
            spread = line.groupby(x)["factor"].agg(["median", "min", "max"])
            name = label(
                values | operation if "operation" in varying(rows) or not values else values
            )
            dashes = _LINES.get(operation["operation"], ":")
            fill = style["color"] if dashes == "-" else "white"
            ax.plot(spread["median"], linestyle=dashes, ms=5, mfc=fill, label=name, **style)
            if line["params"].nunique() > 1:
                band = {"color": style["color"], "alpha": 0.13, "linewidth": 0}
                ax.fill_between(spread.index, spread["min"], spread["max"], **band)
                if len(spread) == 1:
                    ax.vlines(spread.index, spread["min"], spread["max"], color=style["color"])
            canvas.mark_doubts(ax, line, line[x], line[x].map(spread["median"]))

    subject, sets = shared_label(rows, besides=[x]), rows["params"].nunique()
    if "params" in along and sets > 1:
        return ", ".join(filter(None, [subject, f"median and range of {sets} sets"]))
    return subject


def _paper_factors(rows: pd.DataFrame, caller: str) -> Iterator[paper.Factor]:
    """Those for the rows' boards and designs. A design that the paper lacks meets its best.

    The paper timed encryptions from C, so nothing else is set beside its figures.
    """
    rows = rows[(rows["operation"] == "encrypt") & (caller == C)]
    designs = {design if design in _PAPER_MARKERS else "stream" for design in rows["original"]}
    boards = set(rows["board"])
    return (f for f in paper.FACTORS if f.board.name in boards and f.design in designs)


def _draw_paper_marks(ax: Axes, rows: pd.DataFrame, x: str, caller: str) -> None:
    has_main_set = paper.MAIN_SET in set(rows["params"])
    only_main_set = has_main_set and rows["params"].nunique() == 1
    factors = list(_paper_factors(rows, caller))
    for design, marker in _PAPER_MARKERS.items():
        points = [f for f in factors if f.design == design and not f.is_range and has_main_set]
        if points:
            other = (
                f"{points[0].clock_mhz:g} MHz"
                if x == "m"
                else f"M = {' and '.join(str(f.m) for f in points)}"
            )
            ax.plot(
                [getattr(f, x) for f in points],
                [f.published[0] for f in points],
                marker,
                color=INK,
                markersize=_PAPER_SIZES[design],
                label=f"paper, measured: {design}\nencrypt, {paper.MAIN_SET}, {other}",
            )
    for factor in factors:
        if factor.is_range and not (only_main_set and factor.board == PYNQ_Z2):
            other = f"{factor.clock_mhz:g} MHz" if x == "m" else f"M = {factor.m}"
            board = "" if factor.board == PYNQ_Z2 else f", {factor.board.name}"
            ax.plot(
                [getattr(factor, x)] * 2,
                factor.published,
                linestyle="-" if factor.design == "stream" else ":",
                marker="_",
                markersize=9,
                color=INK,
                label=f"paper, measured: {factor.design}\nencrypt, all sets, {other}{board}",
            )


def _against(chosen: Selection, ax: Axes | None, x: str, caller: str, title: str) -> Axes:
    ax, rows = canvas.axes(ax), chosen.rows
    subject = _draw_lines(ax, rows, x)
    _draw_paper_marks(ax, rows, x, caller)
    canvas.acceleration_axis(ax, caller, logarithmic=rows["factor"].max() > _LINEAR_UP_TO)
    canvas.headline(ax, title, subject, canvas.timing_text(rows))
    canvas.footnote(ax, chosen)
    canvas.legend(ax)
    return ax


def acceleration_vs_m(
    table: pd.DataFrame, ax: Axes | None = None, *, caller: str | None = None
) -> Axes:
    """A line for each series. Many sets become their median, in a band from worst to best."""
    chosen = Selection(table, "acceleration")
    caller = chosen.take_times(caller)
    if _series_count(chosen.rows, "m", "operation", "params") > _MAX_SERIES:
        chosen.narrow_each_design("clock_mhz")
    ax = _against(chosen, ax, "m", caller, "Acceleration against the number of units")
    canvas.units_axis(ax, chosen.rows["m"])
    return ax


def acceleration_vs_clock(
    table: pd.DataFrame, ax: Axes | None = None, *, caller: str | None = None
) -> Axes:
    """As `acceleration_vs_m`, along the fabric clock."""
    chosen = Selection(table, "acceleration")
    caller = chosen.take_times(caller)
    if _series_count(chosen.rows, "clock_mhz", "operation", "params") > 2 * _MAX_SERIES:
        chosen.narrow_each_design("m")
    ax = _against(chosen, ax, "clock_mhz", caller, "Acceleration against the fabric clock")
    ax.set_xlabel("Fabric clock (MHz)")
    return ax


def acceleration_by_set(
    table: pd.DataFrame, ax: Axes | None = None, *, caller: str | None = None
) -> Axes:
    """A group of bars for each parameter set. From C, over the range that the paper measured."""
    chosen = Selection(table, "acceleration")
    caller = chosen.take_times(caller)
    for column in ("clock_mhz", "m", "operation"):
        if _series_count(chosen.rows, "params") > _MAX_SERIES:
            chosen.narrow_each_design(column)
    ax, rows = canvas.axes(ax), chosen.rows
    sets = sets_of(rows)
    series = list(canvas.styled_groups(rows, varying(rows, besides=["params"])))
    width = 0.8 / len(series)
    for number, (values, bars, style) in enumerate(series):
        x = bars["params"].map(sets.index) + (number + 0.5) * width - 0.4
        name = label(values) or bars["design"].iloc[0]
        ax.bar(x, bars["factor"], width * 0.92, color=style["color"], label=name, zorder=2)
        canvas.mark_doubts(ax, bars, x, bars["factor"])

    ranges = [factor for factor in _paper_factors(rows, caller) if factor.is_range]
    for factor, dashes in zip(reversed(ranges), _PAPER_LINES, strict=False):
        point = f"M = {factor.m}, {factor.clock_mhz:g} MHz, {factor.board.name}"
        name = f"paper, measured: {factor.design}\nencrypt, worst and best set,\n{point}"
        ends = (-0.5, len(sets) - 0.5)
        ax.hlines(
            factor.published, *ends, colors=INK, linestyles=dashes, lw=1, label=name, zorder=3
        )
    canvas.sets_axis(ax, sets)
    canvas.acceleration_axis(ax, caller)
    subject = shared_label(rows, besides=["params"])
    canvas.headline(ax, "Acceleration by parameter set", subject, canvas.timing_text(rows))
    canvas.footnote(ax, chosen)
    canvas.legend(ax)
    return ax


def heat_map(table: pd.DataFrame, ax: Axes | None = None, *, caller: str | None = None) -> Axes:
    """Parameter sets down and overlays across, for one operation, at a safe clock."""
    chosen = Selection(table, "acceleration")
    caller = chosen.take_times(caller)
    chosen.narrow("timing", "board", "operation")
    chosen.narrow_each_design("batch", "clock_mhz")
    ax, rows = canvas.axes(ax), chosen.rows
    rows, sets = rows.assign(mark=canvas.doubts(rows).map(_CELL_MARKS).fillna("")), sets_of(rows)
    designs = [groups(part.sort_values("m"), ["m"]) for _, part in groups(rows, ["design"])]
    overlays = [part.set_index("params") for design in designs for _, part in design]
    grid = np.array([overlay["factor"].reindex(sets) for overlay in overlays]).T
    image = ax.imshow(grid, cmap="viridis", aspect="auto", vmin=0)
    for column, overlay in enumerate(overlays):
        for name, value, mark in zip(overlay.index, overlay.factor, overlay.mark, strict=True):
            colour = INK if value > 0.6 * np.nanmax(grid) else "white"
            place: dict[str, Any] = {"ha": "center", "va": "center", "fontsize": SMALL}
            ax.text(column, sets.index(name), f"{value:.1f}{mark}", color=colour, **place)

    named = varying(rows, besides=["m", "params"])
    names = [
        "\n".join([f"{first['m']:g}", *(label({name: first[name]}) for name in named)])
        for first in (overlay.iloc[0] for overlay in overlays)
    ]
    ax.set_xticks(range(len(names)), names, fontsize=9 if len(names) < 8 or not named else 6.5)
    ax.set_yticks(range(len(sets)), sets)
    keys = [f"{mark} {doubt}" for doubt, mark in _CELL_MARKS.items() if mark in set(rows["mark"])]
    ax.set_xlabel("Add/subtract units, M" + f"   ({'; '.join(keys)})" * bool(keys))
    bar = ax.figure.colorbar(image, ax=ax, format=f"%g{TIMES}", pad=0.02)
    bar.set_label(canvas.acceleration_text(caller))
    best = max((factor.published[-1] for factor in _paper_factors(rows, caller)), default=np.inf)
    if best < np.nanmax(grid):
        bar.ax.axhline(best, color="white", linewidth=2)
        bar.set_label(f"{canvas.acceleration_text(caller)}\n(line: paper's best, {best:g}{TIMES})")
    subject = shared_label(rows, besides=["m", "params"])
    canvas.headline(ax, "Acceleration by set and units", subject, canvas.timing_text(rows))
    canvas.footnote(ax, chosen)
    return ax
