"""Draws a figure: a colour for each system, and a kind of mark for each source."""

import textwrap
from typing import Any

import matplotlib.figure
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ...ntru.libntru.parameter_sets import PARAMETER_SETS
from ..plots import canvas
from ..plots.canvas import FAINT, INK, MUTED, SMALL, TOO_FAST, UNKNOWN
from ..table import C
from .figures import ACCELERATION, Figure, Panel
from .series import BY_M, ESTIMATED, OURS, STOCK, THEIR_DESIGN, THEIRS, Series

_SIZE = (8.0, 7.6)
_REMARK_WIDTH = 130  # characters
_SETS = list(PARAMETER_SETS)
_LINES: dict[str, dict[str, Any]] = {
    OURS: {"marker": "o", "markersize": 4},
    THEIR_DESIGN: {"linestyle": "--", "linewidth": 1.1},
    THEIRS: {"linestyle": "none", "marker": "*", "markersize": 11, "mec": INK, "zorder": 4},
    STOCK: {"linewidth": 1.1},
}
_DASH: dict[str, Any] = {"ls": "none", "marker": "_", "ms": 7, "mew": 1.4, "zorder": 3}
_HATCH = "////"


def _draw_line(ax: Axes, series: Series, colour: str) -> dict[str, Any]:
    style = dict(_LINES[series.whose])
    if series.basis == ESTIMATED:
        style |= {"linestyle": ":", "marker": "s"}
    values = pd.Series(series.values)
    ax.plot(values, color=colour, **style)
    unknown = [m for m, doubt in series.doubts.items() if doubt == UNKNOWN]
    ax.plot(values.loc[unknown], "o", color=colour, mfc="white", markersize=4.5)
    return style


def _draw_bars(ax: Axes, series: Series, colour: str, shift: float, width: float) -> dict[str, Any]:
    """Our values as bars, the paper's design as a dash across each, and its ranges as lines."""
    if not series.values.keys() <= set(_SETS):
        style: dict[str, Any] = {"linestyle": "-.", "linewidth": 1.1}
        ax.hlines(list(series.values.values()), -0.5, len(_SETS) - 0.5, colour, zorder=4, **style)
        return style
    x, y = [_SETS.index(name) + shift for name in series.values], list(series.values.values())
    if series.whose in (OURS, STOCK):
        for bar, name in zip(ax.bar(x, y, width, color=colour), series.values, strict=True):
            if series.doubts.get(name) == UNKNOWN:
                bar.set(hatch=_HATCH, edgecolor="white", linewidth=0)
        return {"linewidth": 6, "solid_capstyle": "butt"}
    style = _DASH | {"mec": INK} if series.whose == THEIR_DESIGN else _LINES[THEIRS]
    ax.plot(x, y, color=colour, **style)
    return style


def _legend(ax: Axes, colours: dict[str, str], keys: dict[str, Any]) -> None:
    entries = {name: Patch(color=colour) for name, colour in colours.items()} | keys
    place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1.01, 1), "borderaxespad": 0.2}
    ax.legend(entries.values(), entries, frameon=False, fontsize=SMALL, **place)


def _draw_panel(ax: Axes, panel: Panel) -> None:
    names = list(dict.fromkeys(series.name for series in panel.series))
    colours = dict(zip(names, canvas.COLOURS, strict=False))
    colours |= {series.name: MUTED for series in panel.series if series.whose == STOCK}
    width, keys = 0.84 / len(names), dict[str, Any]()
    for series in panel.series:
        shift = 0.0 if panel.along == BY_M else (names.index(series.name) + 0.5) * width - 0.42
        if panel.along == BY_M:
            style = _draw_line(ax, series, colours[series.name])
        else:
            style = _draw_bars(ax, series, colours[series.name], shift, 0.92 * width)
        ranged = ",\nworst and best set" * ("best set" in series.values)
        grey = MUTED if series.whose == STOCK else INK
        keys[f"{series.whose}, {series.basis}{ranged}"] = Line2D([], [], color=grey, **style)
        for place in (place for place, doubt in series.doubts.items() if doubt == TOO_FAST):
            x = place if panel.along == BY_M else _SETS.index(place) + shift
            (keys[TOO_FAST],) = ax.plot(x, series.values[place], "x", color=INK, ms=9, zorder=5)
    if any(UNKNOWN in series.doubts.values() for series in panel.series):
        ring = Line2D([], [], color=INK, ls="none", marker="o", mfc="white", markersize=4.5)
        hatched = Patch(facecolor=MUTED, edgecolor="white", hatch=_HATCH)
        keys[UNKNOWN] = ring if panel.along == BY_M else hatched
    _legend(ax, colours, keys)


def _draw_axes(ax: Axes, panel: Panel) -> None:
    if panel.along == BY_M:
        units = (m for each in panel.series if each.whose != THEIRS for m in each.values)
        canvas.units_axis(ax, units)
    else:
        canvas.sets_axis(ax, _SETS)
        ax.set_xlim(-0.6, len(_SETS) - 0.4)
    if panel.quantity == ACCELERATION:
        canvas.acceleration_axis(ax, C)
    elif panel.along == BY_M:
        ax.set_yscale("log")
        canvas.plain_log_ticks(ax.yaxis)
    else:
        ax.yaxis.set_major_formatter("{x:,.0f}")
    ax.set_ylabel(textwrap.fill(panel.quantity, 32))
    ax.grid(axis="y", color=FAINT)


def draw(figure: Figure) -> matplotlib.figure.Figure:
    """The two panels one above the other, and under them the remark and what did not run."""
    page = matplotlib.figure.Figure(_SIZE, constrained_layout=True)
    page.suptitle(figure.title, x=0.01, ha="left", fontsize=12, fontweight="bold", color=INK)
    for letter, panel, ax in zip("ab", figure.panels, page.subplots(2), strict=True):
        _draw_panel(canvas.axes(ax), panel)
        _draw_axes(ax, panel)
        ax.set_title(f"({letter}) {panel.subject}", loc="left", fontsize=10, color=INK)
    points = figure.points
    not_run = points["series"][points["value"].isna()].unique()
    gaps = f" Left out, as they could not run: points of {'; '.join(not_run)}." * bool(len(not_run))
    remark = textwrap.fill(figure.remark + gaps, _REMARK_WIDTH)
    page.supxlabel(remark, x=0.01, ha="left", fontsize=8, color=MUTED)
    return page
