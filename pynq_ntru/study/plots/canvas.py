"""The look that the plots share. Nothing here touches matplotlib's global settings."""

from collections.abc import Iterable, Iterator
from itertools import cycle
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter, NullLocator

from ..table import ABOVE_TIMING, MEASURED, MODELLED

SIZE = (8.0, 4.4)
# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
MARKERS = "osD^v"
INK, MUTED, FAINT = "#222222", "#666666", "#E4E4E4"
TIMES = "\N{MULTIPLICATION SIGN}"
MICROSECONDS = "\N{MICRO SIGN}s"
SMALL = 8.5

_LINEAR_UP_TO = 20
_TIMING_TEXT = {MEASURED: "measured on the board", MODELLED: "modelled, not measured"}


def axes(ax: Axes | None, size: tuple[float, float] = SIZE) -> Axes:
    """The caller's Axes or a new one, in our style."""
    if ax is None:
        from matplotlib import pyplot  # not above: a caller with its own Figure needs no backend

        ax = pyplot.figure(figsize=size, constrained_layout=True).add_subplot()
    for side in ("top", "right"):
        ax.spines[side].set_visible(False)
    ax.tick_params(labelsize=9, color=MUTED)
    ax.set_axisbelow(True)
    return ax


def styles() -> Iterator[dict[str, Any]]:
    """A colour and a marker for each series. The pairs do not repeat for 30 series."""
    pairs = zip(cycle(COLOURS), cycle(MARKERS), strict=False)
    return ({"color": colour, "marker": marker} for colour, marker in pairs)


def timing_text(rows: pd.DataFrame) -> str:
    """Whether the rows' times were measured or modelled."""
    kinds = rows["timing"].unique()
    return _TIMING_TEXT[kinds[0]] if len(kinds) == 1 else "measured and modelled, as labelled"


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


def legend(ax: Axes) -> None:
    """Beside the plot, where it hides nothing."""
    ax.legend(loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False, fontsize=SMALL)


def units_axis(ax: Axes, values: Iterable[int]) -> None:
    """M along the bottom, with a tick at each value if there is room."""
    ax.set_xscale("log", base=2)
    ticks = sorted(set(values))
    if len(ticks) <= 12:
        ax.set_xticks(ticks)
    ax.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    ax.xaxis.set_minor_locator(NullLocator())
    ax.set_xlabel("Add/subtract units, M")


def plain_log_ticks(axis: Any) -> None:
    """1, 2, 5, 10 rather than powers of ten."""
    axis.set_major_locator(LogLocator(subs=(1, 2, 5), numticks=20))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    axis.set_minor_formatter(NullFormatter())


def acceleration_axis(ax: Axes, values: pd.Series) -> None:
    """With a line where the fabric breaks even. Logarithmic if the paper's marks would be lost."""
    ax.axhline(1, color=MUTED, linewidth=0.8, zorder=1)
    if values.max() > _LINEAR_UP_TO:
        ax.set_yscale("log")
        plain_log_ticks(ax.yaxis)
        ax.set_ylim(0.85 * min(1, values.min()), 1.2 * values.max())
    else:
        ax.set_ylim(0, 1.03 * ax.get_ylim()[1])
    ax.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}{TIMES}"))
    ax.set_ylabel("Acceleration over stock libntru")
    ax.grid(axis="y", color=FAINT)


def cross_out(ax: Axes, x: Iterable[float], y: Iterable[float]) -> None:
    """Mark points that a board should not be asked to run."""
    name = "clock above the design's timing"
    if len(x := list(x)):
        fresh = name not in ax.get_legend_handles_labels()[1]
        ax.plot(x, list(y), "x", color=INK, markersize=10, zorder=5, label=name if fresh else None)


def too_fast(rows: pd.DataFrame) -> pd.Series:
    """Which rows are modelled at a clock above their design's timing."""
    return rows["status"] == ABOVE_TIMING
