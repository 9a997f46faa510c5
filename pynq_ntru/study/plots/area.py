"""What the overlays cost in the fabric, and what that buys."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from ...hardware.boards import BOARDS, PYNQ_Z2
from ...ntru.libntru.parameter_sets import find_params
from .. import paper
from ..table import C
from . import canvas
from .canvas import FAINT, INK, MICROSECONDS, MUTED, SMALL
from .rows import label, shared_label, varying
from .selection import Selection

_REPORTED, _ESTIMATED = "reported by place and route", "estimated by Yosys"
_NO_AREA = "no bitstream, so no area"


def _estimate_remarks(rows: pd.DataFrame) -> list[str]:
    """What an estimate does not count on these rows' board."""
    board = BOARDS.get(rows["board"].iloc[0])
    under_vivado = board is not None and board.flow == "vivado"
    return ["The estimate lacks the interconnect that Vivado adds."] * under_vivado


def _resource_vs_m(table: pd.DataFrame, ax: Axes | None, column: str, what: str) -> Axes:
    chosen, estimate = Selection(table, column), f"estimated_{column}"
    chosen.rows[column + " or an estimate"] = chosen.rows[column].fillna(chosen.rows[estimate])
    chosen.require(column + " or an estimate", why=_NO_AREA)
    chosen.narrow("board")
    ax, rows = canvas.axes(ax), chosen.rows
    board = rows["board"].iloc[0]
    for values, part, style in canvas.styled_groups(rows, ["design"]):
        design, areas = values["design"], part.groupby("m")[[column, estimate]].last()
        if areas[column].notna().any():
            ax.plot(areas[column].dropna(), markersize=5, label=f"{design}, all sets", **style)
        if areas[estimate].notna().any():
            name = f"{design}, Yosys's estimate"
            ax.plot(areas[estimate].dropna(), ls="--", ms=5, mfc="white", label=name, **style)
        if design in paper.AREA and board == PYNQ_Z2.name:
            name = f"paper, Vivado: {design},\n{paper.MAIN_SET} only"
            mark = {"mfc": style["color"], "mec": INK, "markersize": 13, "label": name}
            ax.plot(paper.AREA_M, paper.AREA[design][column], "*", **mark)
    canvas.units_axis(ax, rows["m"])
    ax.set_yscale("log")
    canvas.plain_log_ticks(ax.yaxis)
    ax.set_ylabel(f"{what}, whole overlay")
    ax.grid(axis="y", color=FAINT)
    sources = {_REPORTED: column, _ESTIMATED: estimate}
    shown = [source for source, name in sources.items() if rows[name].notna().any()]
    canvas.headline(ax, f"{what} against the number of units", board, ", or ".join(shown))
    canvas.footnote(ax, chosen, *(_estimate_remarks(rows) if _ESTIMATED in shown else ()))
    canvas.legend(ax)
    return ax


def luts_vs_m(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Look-up tables, for the points that have a bitstream or an estimate."""
    return _resource_vs_m(table, ax, "luts", "LUTs")


def bram_vs_m(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Block RAM in tiles of 36 Kb, for the points that have a bitstream or an estimate."""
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


def area_vs_time(table: pd.DataFrame, ax: Axes | None = None, *, caller: str | None = None) -> Axes:
    """Each overlay's LUTs and time for one message, labelled with its M. Lower left is better.

    Areas are all of one kind: estimates, if more rows have those.
    """
    chosen = Selection(table, "luts", "acceleration", "accelerated_us", "software_us")
    caller = chosen.take_times(caller)
    estimated = chosen.rows["estimated_luts"].count() > chosen.rows["luts"].count()
    luts = "estimated_luts" if estimated else "luts"
    chosen.require(luts, why="no estimate" if estimated else _NO_AREA)
    chosen.narrow("timing", "board", "operation", "params")
    chosen.narrow_each_design("batch", "clock_mhz")
    ax, rows = canvas.axes(ax), chosen.rows
    named = list(dict.fromkeys(["design", *varying(rows, besides=["m"])]))
    for values, line, style in canvas.styled_groups(rows, named):
        line = line.sort_values("m")
        x, y = line[luts], line["ours_us"]
        ax.plot(x, y, markersize=5, label=label(values), **style)
        for m, point in zip(line["m"], zip(x, y, strict=True), strict=True):
            offset: dict[str, Any] = {"xytext": (5, 4), "textcoords": "offset points"}
            ax.annotate(f"{m:g}", point, color=style["color"], fontsize=SMALL, **offset)
        canvas.mark_doubts(ax, line, x, y)
    ax.axhline(rows["stock_us"].median(), color=MUTED, linewidth=1, label="stock libntru")
    if caller == C:
        _draw_paper_designs(ax, rows.iloc[0])

    ax.set(xscale="log", yscale="log")
    for axis in (ax.xaxis, ax.yaxis):
        canvas.plain_log_ticks(axis)
    source = _ESTIMATED if estimated else _REPORTED
    ax.set_xlabel(f"LUTs, whole overlay, {source}")
    ax.set_ylabel(f"Time for one message, from {caller} ({MICROSECONDS})")
    ax.grid(color=FAINT)
    subject = shared_label(rows, besides=["m", *named])
    canvas.headline(
        ax, "Area against time, for each M", subject, f"times {canvas.timing_text(rows)}"
    )
    canvas.footnote(ax, chosen, *(_estimate_remarks(rows) if estimated else ()))
    canvas.legend(ax)
    return ax
