"""Pictures of the multiplier at work, for small operands."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon, Rectangle
from numpy.typing import ArrayLike

from ..arguments import as_instance, as_integer
from ..errors import ArgumentError
from ..ntru.designs import STREAM
from ..ntru.packets import Q
from ..ntru.ring import as_operands, cyclic_product
from .plots import canvas
from .plots.canvas import COLOURS, FAINT, INK, MUTED

if TYPE_CHECKING:
    from ..ntru.waveform import Waveform

_CORE = "engine.core."
_UNIT = _CORE + "units.groups[{group}].units[{unit}].au."
_UNITS_SHOWN, _CYCLES_SHOWN = 4, 48
_LARGEST_N = 64
_SIGNED = f"values mod {Q}, signed"
_LABEL_POINTS, _DIGIT_EMS, _GAP_EMS = 7, 0.68, 0.6
_LEAST_WIDTH, _ROW_NAMES_WIDTH = 9.8, 1.2  # inches


def _signed(value: int) -> str:
    return str((value + Q // 2) % Q - Q // 2).replace("-", "\N{MINUS SIGN}")


def draw_convolution(big: ArrayLike, ternary: ArrayLike, m: int, ax: Axes | None = None) -> Axes:
    """A row for each non-zero term, cut into the blocks that `m` units take one step at a time."""
    h, r = as_operands(big, ternary)
    n, m, indices = len(h), STREAM.units(m), np.flatnonzero(r)
    if n > _LARGEST_N:
        raise ArgumentError(f"big has {n} coefficients; the picture has room for {_LARGEST_N}")
    rows = {"$h$": h}
    for index in indices:
        rows[f"${'+' if r[index] > 0 else '-'}x^{{{index}}} h$"] = r[index] * np.roll(h, index)
    rows["sum, $r h$"] = cyclic_product(h, r)

    ax = canvas.axes(ax, (1.2 + 0.62 * max(n, 7), 1.3 + 0.5 * len(rows)))
    for y, values in enumerate(rows.values()):
        weight = "bold" if y in (0, len(rows) - 1) else "normal"
        for x, value in enumerate(values):
            ax.text(x, y + 0.06, _signed(value), ha="center", va="center", fontweight=weight)
    for block, first in enumerate(range(0, n, m)):
        colour = COLOURS[block % len(COLOURS)]
        for term in range(len(indices)):
            corner, width = (first - 0.46, term + 0.56), min(m, n - first) - 0.08
            ax.add_patch(Rectangle(corner, width, 0.88, color=colour, alpha=0.16, linewidth=0))
            step = f"step {block * len(indices) + term + 1}"
            ax.text(corner[0] + 0.04, corner[1] + 0.04, step, va="top", size=6.5, color=colour)

    ax.set(xlim=(-0.5, n - 0.5), ylim=(len(rows) - 0.5, -0.5), frame_on=False)
    ax.set_xticks(range(n), [f"$x^{{{power}}}$" for power in range(n)])
    ax.set_yticks(range(len(rows)), list(rows))
    ax.tick_params(length=0, labelsize=10)
    steps = -(-n // m) * len(indices)
    canvas.headline(ax, "A convolution, step by step", f"N = {n}, M = {m}: {steps} steps", _SIGNED)
    return ax


def _rows_of(signals: Mapping[str, list[int]]) -> dict[str, tuple[bool, list[int | None]]]:
    """Each row's name, whether it is a bus, and its values. A bus is None while it is not valid."""

    def bus(name: str, *flags: str) -> tuple[bool, list[int | None]]:
        columns = zip(signals[name], *(signals[_CORE + flag] for flag in flags), strict=True)
        return True, [value if all(valid) else None for value, *valid in columns]

    def wire(name: str) -> tuple[bool, list[int | None]]:
        return False, list(signals[_CORE + name])

    units = [_UNIT.format(group=0, unit=unit) for unit in range(_UNITS_SHOWN)]
    return {
        "index": bus(_CORE + "index", "index_valid", "index_ready"),
        "term_valid": wire("term_valid"),
        "term_negative": wire("term_negative"),
        "term_place": bus(_CORE + "term_place", "term_valid"),
        **{
            f"unit {number} sum": bus(unit + "sum")
            for number, unit in enumerate(units)
            if unit + "sum" in signals
        },
        "captured": wire("captured"),
        "result_valid": wire("result_valid"),
    }


def _runs(values: list[int | None]) -> Iterator[tuple[int, int, int | None]]:
    """Where each value starts and ends."""
    start = 0
    for value, run in groupby(values):
        end = start + len(list(run))
        yield start, end, value
        start = end


def _draw_bus(ax: Axes, y: int, values: list[int | None], font_size: float) -> None:
    for start, end, value in _runs(values):
        if value is None:
            ax.plot([start, end], [y, y], color=MUTED, linewidth=0.6)
            continue
        xs = (start, start + 0.1, end - 0.1, end, end - 0.1, start + 0.1)
        outline = np.transpose([xs, y + np.array([0, 1, 1, 0, -1, -1]) * 0.33])
        fill = "#DCEBF5" if value else "white"
        ax.add_patch(Polygon(outline, facecolor=fill, edgecolor=COLOURS[0], linewidth=0.7))
        middle = (start + end) / 2
        ax.text(middle, y + 0.03, _signed(value), ha="center", va="center", size=font_size)


def _ems_a_cycle(buses: Iterable[list[int | None]]) -> float:
    """How wide a cycle must be for every label to lie within its value's outline."""
    labels = (
        (_signed(value), end - start)
        for values in buses
        for start, end, value in _runs(values)
        if value is not None
    )
    return max((_DIGIT_EMS * len(text) + _GAP_EMS) / cycles for text, cycles in labels)


def draw_waveform(waveform: "Waveform", ax: Axes | None = None, *, start: int = 0) -> Axes:
    """The core's signals, from its start to its last result: at most 48 cycles, from `start`."""
    from ..ntru.waveform import Waveform  # not above: it brings in pynq

    as_instance(waveform, "waveform", Waveform)
    if _CORE + "term_valid" not in waveform.signals:
        raise ArgumentError(
            "this waveform is not of the RTL multiplier, whose signals are drawn: save() it instead"
        )
    origin = waveform.signals[_CORE + "start"].index(1)
    total = int(np.flatnonzero(waveform.signals[_CORE + "result_valid"])[-1]) + 2 - origin
    start = as_integer(start, "start", 0, total - 1)
    cycles = min(total - start, _CYCLES_SHOWN)
    rows = {
        name: (is_bus, values[origin + start :][:cycles])
        for name, (is_bus, values) in _rows_of(waveform.signals).items()
    }

    # A figure of our own grows to hold the labels. In the caller's, the labels shrink.
    ems = cycles * _ems_a_cycle(values for is_bus, values in rows.values() if is_bus)
    width = max(_LEAST_WIDTH, ems * _LABEL_POINTS / 72) if ax is None else _width_of(ax)
    ax = canvas.axes(ax, (width + _ROW_NAMES_WIDTH, 1.2 + 0.33 * len(rows)))
    for y, (is_bus, values) in enumerate(rows.values()):
        if is_bus:
            _draw_bus(ax, y, values, min(_LABEL_POINTS, 72 * width / ems))
        else:
            levels = [y - 0.3 if value else y + 0.3 for value in (*values, values[-1])]
            ax.step(range(len(levels)), levels, where="post", color=INK, linewidth=1)

    ax.set(xlim=(0, cycles), ylim=(len(rows) - 0.4, -0.6), xlabel="Clock cycle")
    ax.set_yticks(range(len(rows)), list(rows))
    ax.set_xticks(range(0, cycles + 1, 5), map(str, range(start, start + cycles + 1, 5)))
    ax.set_xticks(range(cycles), minor=True)
    ax.grid(axis="x", which="both", color=FAINT, linewidth=0.5)
    part = f"cycles {start} to {start + cycles} of {total}; start= shows others, " * (
        cycles < total
    )
    canvas.headline(ax, "Inside the multiplier", part + _SIGNED, "simulated RTL, under Verilator")
    return ax


def _width_of(ax: Axes) -> float:
    """In inches."""
    checked = canvas.axes(ax)
    return float(checked.bbox.width / checked.figure.dpi)
