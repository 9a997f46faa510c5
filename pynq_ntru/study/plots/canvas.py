"""The look that the plots share. Nothing here touches matplotlib's global settings."""

import math
import textwrap
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter, NullLocator

from ...errors import ArgumentTypeError
from ..table import ABOVE_TIMING, MEASURED, MODELLED, timing_unknown
from .rows import groups
from .selection import Selection

SIZE = (8.0, 4.4)
# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
# For more series than that: Paul Tol's muted colours. Markers tell further ones apart.
_PALETTE = (*COLOURS, "#332288", "#882255", "#999933", "#117733", "#AA4499", "#44AA99")
MARKERS = "osD^v"
INK, MUTED, FAINT, ALARM = "#222222", "#666666", "#E4E4E4", "#B00020"
TIMES = "\N{MULTIPLICATION SIGN}"
MICROSECONDS = "\N{MICRO SIGN}s"
SMALL = 8.5

_LEGEND_LINES = 19  # that fit beside a plot at full size
_FIRST_STYLES = ("stream", "lite", "sves")  # which look the same in every plot
_NOTE_WIDTH = 100  # characters
TOO_FAST, UNKNOWN = "clock above the design's timing", "timing unknown: no bitstream"
_DOUBT_MARKS: dict[str, dict[str, Any]] = {
    TOO_FAST: {"marker": "x", "markersize": 10},
    UNKNOWN: {"marker": "o", "markersize": 11, "mfc": "none", "mew": 0.8},
}
_TIMING_TEXT = {MEASURED: "measured on the board", MODELLED: "modelled, not measured"}


def axes(ax: Axes | None, size: tuple[float, float] = SIZE) -> Axes:
    """The caller's Axes or a new one, in our style."""
    if ax is None:
        from matplotlib import pyplot  # not above: a caller with its own Figure needs no backend

        ax = pyplot.figure(figsize=size, constrained_layout=True).add_subplot()
    elif not isinstance(ax, Axes):
        raise ArgumentTypeError(f"ax must be a matplotlib Axes, not {type(ax).__name__}")
    for side in ("top", "right"):
        ax.spines[side].set_visible(False)
    ax.tick_params(labelsize=9, color=MUTED)
    ax.set_axisbelow(True)
    return ax


def series_style(number: int) -> dict[str, Any]:
    """A colour and a marker."""
    return {"color": _PALETTE[number % len(_PALETTE)], "marker": MARKERS[number % len(MARKERS)]}


def styled_groups(
    rows: pd.DataFrame, columns: list[str]
) -> Iterator[tuple[dict[str, Any], pd.DataFrame, dict[str, Any]]]:
    """`groups`, each with a colour and a marker. A design that is one series keeps its own."""
    series = list(groups(rows, columns))
    designs = [part["design"].iloc[0] for _, part in series]
    by_design = len(set(designs)) == len(series)
    styles = list(dict.fromkeys([*_FIRST_STYLES, *designs]))
    for place, (values, part) in enumerate(series):
        number = styles.index(designs[place]) if by_design else place
        yield values, part, series_style(number)


def timing_text(rows: pd.DataFrame) -> str:
    """Whether the rows' times were measured or modelled."""
    first, *others = rows["timing"].unique()
    return "measured and modelled, as labelled" if others else _TIMING_TEXT.get(first, first)


def headline(ax: Axes, title: str, subject: str, source: str) -> None:
    """A title, and under it what the plot is of and where its figures come from."""
    ax.set_title(title, loc="left", fontsize=12, fontweight="bold", color=INK, pad=22)
    ax.annotate(
        f"{subject}  |  {source}" if subject else source,
        (0, 1),
        (0, 7),
        xycoords="axes fraction",
        textcoords="offset points",
        fontsize=9,
        color=MUTED,
    )


def footnote(ax: Axes, selection: Selection, *remarks: str) -> None:
    """Under the plot: that its sweep was cut short, and what of the table it does not show."""
    notes = [f"Incomplete: {selection.incomplete}."] * bool(selection.incomplete)
    notes += [f"Left out: {'; '.join(selection.left_out)}."] * bool(selection.left_out)
    lines = [line for note in (*notes, *remarks) for line in textwrap.wrap(note, _NOTE_WIDTH)]
    if lines:
        ax.annotate(
            "\n".join(lines),
            (0, 0),
            (0, -5),
            xycoords=("axes fraction", ax.xaxis.label),
            textcoords="offset points",
            va="top",
            fontsize=8,
            color=ALARM if selection.incomplete else MUTED,
        )


def legend(ax: Axes) -> None:
    """Beside the plot, where it hides nothing: our series, and then the marks that qualify them."""
    entries = dict(zip(*ax.get_legend_handles_labels()[::-1], strict=True))
    marks = [name for name in entries if name.startswith((TOO_FAST, UNKNOWN, "paper", "Amdahl"))]
    names = [*(name for name in entries if name not in marks), *marks]
    place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1.01, 1), "borderaxespad": 0.2}
    size = SMALL * min(1, _LEGEND_LINES / max(1, len("\n".join(names).splitlines())))
    ax.legend([entries[name] for name in names], names, frameon=False, fontsize=size, **place)


def units_axis(ax: Axes, values: Iterable[float]) -> None:
    """M along the bottom, with a tick at each value if there is room."""
    ax.set_xscale("log", base=2)
    ticks = sorted(set(values))
    if len(ticks) <= 12:
        ax.set_xticks([m for m, after in pairwise([*ticks, math.inf]) if after > 1.08 * m])
    ax.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    ax.xaxis.set_minor_locator(NullLocator())
    ax.set_xlabel("Add/subtract units, M")


def sets_axis(ax: Axes, sets: list[str]) -> None:
    """Parameter sets along the bottom."""
    ax.set_xticks(range(len(sets)), sets, rotation=45, ha="right", rotation_mode="anchor")


def plain_log_ticks(axis: Any) -> None:
    """1, 2, 5, 10 rather than powers of ten."""
    low, high = axis.get_view_interval()
    steps = (1, 2, 5) if high > 12 * low else (1, 1.5, 2, 3, 5, 7)
    axis.set_major_locator(LogLocator(subs=steps, numticks=20))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    axis.set_minor_formatter(NullFormatter())


def acceleration_text(caller: str) -> str:
    """What an acceleration is of."""
    return f"Acceleration over stock libntru, from {caller}"


def acceleration_axis(ax: Axes, caller: str, *, logarithmic: bool = False) -> None:
    """With a line where the fabric breaks even."""
    ax.axhline(1, color=MUTED, linewidth=0.8, zorder=1)
    if logarithmic:
        ax.set_yscale("log")
        ax.set_ylim(top=1.1 * ax.get_ylim()[1])
        plain_log_ticks(ax.yaxis)
    else:
        ax.set_ylim(0, 1.03 * ax.get_ylim()[1])
    ax.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}{TIMES}"))
    ax.set_ylabel(acceleration_text(caller))
    ax.grid(axis="y", color=FAINT)


def doubts(rows: pd.DataFrame) -> pd.Series:
    """For each row TOO_FAST, UNKNOWN, or nothing if its clock is known to be safe."""
    unknown = pd.Series("", rows.index).mask(timing_unknown(rows), UNKNOWN)
    return unknown.mask(rows["status"] == ABOVE_TIMING, TOO_FAST)


def mark_doubts(ax: Axes, rows: pd.DataFrame, x: pd.Series, y: pd.Series) -> None:
    """Cross out the points that a board should not run, and ring those that nothing vouches for."""
    for doubt, style in _DOUBT_MARKS.items():
        marked = doubts(rows) == doubt
        if marked.any():
            points = pd.DataFrame({"x": x, "y": y})[marked].drop_duplicates()
            ax.plot(*points.to_numpy().T, ls="none", color=INK, zorder=5, label=doubt, **style)
