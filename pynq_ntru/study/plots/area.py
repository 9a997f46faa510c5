"""What the overlays cost in the fabric, and what that buys."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from ...hardware.boards import PYNQ_Z2
from ...ntru.libntru.parameter_sets import find_params
from .. import paper
from . import canvas
from .canvas import FAINT, INK, MICROSECONDS, MUTED, SMALL
from .rows import label, narrow, narrow_each_design, shared_label, usable, varying


def _resource_vs_m(table: pd.DataFrame, ax: Axes | None, column: str, what: str) -> Axes:
    rows = narrow(usable(table, column), "board").drop_duplicates(["design", "m"])
    ax, board = canvas.axes(ax), rows["board"].iloc[0]
    for values, line, style in canvas.styled_groups(rows, ["design"]):
        design, line = values["design"], line.sort_values("m")
        ax.plot(line["m"], line[column], markersize=5, label=f"{design}, all sets", **style)
        if design in paper.AREA and board == PYNQ_Z2.name:
            name = f"paper, Vivado: {design},\n{paper.MAIN_SET} only"
            mark = {"mfc": style["color"], "mec": INK, "markersize": 13, "label": name}
            ax.plot(paper.AREA_M, paper.AREA[design][column], "*", **mark)
    canvas.units_axis(ax, rows["m"])
    ax.set_yscale("log")
    canvas.plain_log_ticks(ax.yaxis)
    ax.set_ylabel(f"{what}, whole overlay")
    ax.grid(axis="y", color=FAINT)
    canvas.headline(ax, f"{what} against the number of units", board, "reported by place and route")
    canvas.legend(ax)
    return ax


def luts_vs_m(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Look-up tables, for the points that have a bitstream."""
    return _resource_vs_m(table, ax, "luts", "LUTs")


def bram_vs_m(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Block RAM in tiles of 36 Kb, for the points that have a bitstream."""
    return _resource_vs_m(table, ax, "bram_tiles", "Block RAM tiles")


def _draw_paper_designs(ax: Axes, first: pd.Series) -> None:
    """The paper gives areas for one set and M, and their times only as a curve."""
    if tuple(first[["board", "params", "operation"]]) != (PYNQ_Z2.name, paper.MAIN_SET, "encrypt"):
        return
    clock, params = 125, find_params(paper.MAIN_SET)
    points = {
        design: (
            area["luts"],
            first["software_us"]
            / paper.modelled_acceleration(PYNQ_Z2, design, paper.AREA_M, clock, params),
        )
        for design, area in paper.AREA.items()
    }
    name = f"paper, M = {paper.AREA_M}, {clock} MHz:\nits area, our model's time"
    ax.plot(*zip(*points.values(), strict=True), "*", color=INK, markersize=11, label=name)
    for design, point in points.items():
        ax.annotate(design, point, (-8, -3), textcoords="offset points", ha="right", size=SMALL)


def area_vs_time(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Each overlay's LUTs and the time of one call, labelled with its M. Lower left is better."""
    rows = usable(table, "luts", "accelerated_us", "software_us")
    rows = narrow_each_design(narrow(rows, "timing", "board", "operation", "params"), "clock_mhz")
    ax, named = canvas.axes(ax), list(dict.fromkeys(["design", *varying(rows, besides=["m"])]))
    for values, line, style in canvas.styled_groups(rows, named):
        line = line.sort_values("m")
        x, y = line["luts"], line["accelerated_us"]
        ax.plot(x, y, markersize=5, label=label(values), **style)
        for m, luts, time in zip(line["m"], x, y, strict=True):
            offset: dict[str, Any] = {"xytext": (5, 4), "textcoords": "offset points"}
            ax.annotate(str(m), (luts, time), color=style["color"], fontsize=SMALL, **offset)
        canvas.cross_out(ax, x[canvas.too_fast(line)], y[canvas.too_fast(line)])
    ax.axhline(rows["software_us"].median(), color=MUTED, linewidth=1, label="stock libntru")
    _draw_paper_designs(ax, rows.iloc[0])

    ax.set(xscale="log", yscale="log")
    for axis in (ax.xaxis, ax.yaxis):
        canvas.plain_log_ticks(axis)
    ax.set_xlabel("LUTs, whole overlay (points are labelled with M)")
    ax.set_ylabel(f"Time of one call ({MICROSECONDS})")
    ax.grid(color=FAINT)
    subject = shared_label(rows, besides=["m", *named])
    canvas.headline(ax, "Area against time", subject, f"times {canvas.timing_text(rows)}")
    canvas.legend(ax)
    return ax
