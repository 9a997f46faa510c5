"""Draws a figure: a colour for each system, and a kind of mark for each source."""

import math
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
_DASH: dict[str, Any] = {"ls": "none", "marker": "_", "ms": 7, "mew": 1.4, "mec": INK, "zorder": 3}
_HATCH = "////"


def _draw_line(ax: Axes, series: Series, colour: str, covered: bool) -> dict[str, Any]:
    style = dict(_LINES[series.whose])
    if series.basis == ESTIMATED:
        style |= {"linestyle": ":", "marker": "s"}
    values = pd.Series(series.values)
    (line,) = ax.plot(values, color=colour, **style)
    if covered:
        line.set_markersize(7.5)
    unknown = [m for m, doubt in series.doubts.items() if doubt == UNKNOWN]
    ax.plot(values.loc[unknown], "o", color=colour, mfc="white", markersize=4.5)
    return style


def _draw_bars(ax: Axes, series: Series, colour: str, shift: float, width: float) -> dict[str, Any]:
    """Our values as bars, the paper's design as a dash across each, and its ranges as lines."""
    if not series.values.keys() <= set(_SETS):
        style: dict[str, Any] = {"linestyle": "-.", "linewidth": 1.1}
        for value in series.values.values():
            ax.axhline(value, color="white", linewidth=2.2, zorder=2)
            ax.axhline(value, color=colour, zorder=2, **style)
        return style
    x, y = [_SETS.index(name) + shift for name in series.values], list(series.values.values())
    if series.whose in (OURS, STOCK):
        for bar, name in zip(ax.bar(x, y, width, color=colour), series.values, strict=True):
            if series.doubts.get(name) == UNKNOWN:
                bar.set(hatch=_HATCH, edgecolor="white", linewidth=0)
        return {"linewidth": 6, "solid_capstyle": "butt"}
    style = _DASH if series.whose == THEIR_DESIGN else _LINES[THEIRS] | {"mfc": "white"}
    ax.plot(x, y, color=colour, **style)
    return style


def _is_covered(series: Series, later: list[Series]) -> bool:
    """Whether another of our series lies on this one, as the two families' areas do."""
    return series.whose == OURS and any(
        all(math.isclose(other.values.get(m, 0), y, rel_tol=0.03) for m, y in series.values.items())
        for other in later
    )


def _legend(ax: Axes, panel: Panel, colours: dict[str, str], keys: dict[str, Any]) -> None:
    """The systems, and then the kinds of mark."""
    entries = {}
    for name, colour in colours.items():
        bases = [each.basis for each in panel.series if (each.name, each.whose) == (name, OURS)]
        if colour != MUTED:
            said = f"\n(ours {bases[0]})" if OURS in keys and bases else ""
            entries[name + said] = Patch(color=colour)
    entries |= keys
    place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1.01, 1), "borderaxespad": 0.2}
    ax.legend(entries.values(), entries, frameon=False, fontsize=SMALL, **place)


def _draw_panel(ax: Axes, panel: Panel) -> None:
    names = list(dict.fromkeys(series.name for series in panel.series))
    colours = dict(zip(names, canvas.COLOURS, strict=False))
    colours |= {series.name: MUTED for series in panel.series if series.whose == STOCK}
    width, keys = 0.84 / len(names), dict[str, Any]()
    bases = {series.basis for series in panel.series if series.whose == OURS}
    # Only lines have a mark of their own for an estimate. Otherwise each system names its source.
    look_alike = len(bases - ({ESTIMATED} if panel.along == BY_M else set())) > 1
    for number, series in enumerate(panel.series):
        shift = 0.0 if panel.along == BY_M else (names.index(series.name) + 0.5) * width - 0.42
        if panel.along == BY_M:
            covered = _is_covered(series, panel.series[number + 1 :])
            style = _draw_line(ax, series, colours[series.name], covered)
        else:
            style = _draw_bars(ax, series, colours[series.name], shift, 0.92 * width)
        ranged = ",\nworst and best set" * ("best set" in series.values)
        grey = MUTED if series.whose == STOCK else INK
        source = f"{series.whose}, {series.basis}{ranged}"
        keys[OURS if look_alike and series.whose == OURS else source] = Line2D(
            [], [], color=grey, **style
        )
        for place in (place for place, doubt in series.doubts.items() if doubt == TOO_FAST):
            x = place if panel.along == BY_M else _SETS.index(place) + shift
            (keys[TOO_FAST],) = ax.plot(x, series.values[place], "x", color=INK, ms=9, zorder=5)
    if any(UNKNOWN in series.doubts.values() for series in panel.series):
        ring = Line2D([], [], color=INK, ls="none", marker="o", mfc="white", markersize=4.5)
        hatched = Patch(facecolor=MUTED, edgecolor="white", hatch=_HATCH)
        keys[UNKNOWN] = ring if panel.along == BY_M else hatched
    _legend(ax, panel, colours, keys)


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
    ax.set_ylabel(panel.quantity.replace(", ", ",\n"))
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
