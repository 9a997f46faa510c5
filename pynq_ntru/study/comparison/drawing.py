"""Plots of `compare`'s table. Each takes an optional Axes, and returns the Axes."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from ...arguments import look_up
from ...errors import ArgumentError
from ..plots import canvas
from .table import checked, fastest

_ROLES = {
    "generate": "make keys",
    "public": "encrypt or encapsulate",
    "private": "decrypt, decapsulate or sign",
}


def _rows_of(table: pd.DataFrame, role: str) -> tuple[pd.DataFrame, str]:
    role = look_up({name: name for name in _ROLES}, role, "role")
    rows = checked(table)[table["role"] == role]
    if rows.empty:
        raise ArgumentError(f"table has no operation whose role is {role}")
    return rows, f"Time to {_ROLES[role]}"


def _style(table: pd.DataFrame, scheme: str) -> dict[str, Any]:
    return canvas.series_style(list(table["scheme"].unique()).index(scheme))


def _finish(ax: Axes, rows: pd.DataFrame, title: str, subject: str) -> Axes:
    ax.set_yscale("log")
    canvas.plain_log_ticks(ax.yaxis)
    ax.set_ylabel(f"One call from Python, {canvas.MICROSECONDS}")
    ax.grid(axis="y", color=canvas.FAINT)
    canvas.headline(ax, title, f"{rows['board'].iloc[0]}, {subject}", canvas.timing_text(rows))
    canvas.legend(ax)
    return ax


def time_vs_size(table: pd.DataFrame, ax: Axes | None = None, *, role: str = "private") -> Axes:
    """Each set in software and at its fastest, by its public key and ciphertext together."""
    (rows, title), ax = _rows_of(table, role), canvas.axes(ax)
    for scheme, best in fastest(rows).groupby("scheme", sort=False):
        style, sizes = _style(table, scheme), best["public_key_bytes"] + best["ciphertext_bytes"]
        ax.vlines(sizes, best["time_us"], best["baseline_us"], style["color"], linewidth=0.6)
        ax.plot(sizes, best["baseline_us"], ls="none", mfc="white", **style)
        ax.plot(sizes, best["time_us"], ls="none", label=scheme, **style)
    ax.set_xlim(left=0)
    ax.set_xlabel("Public key and ciphertext, bytes")
    return _finish(ax, rows, title, "in software (hollow) and at best (filled)")


def _name_the_designs(ax: Axes, luts: pd.Series) -> None:
    """Each name is to the right of its line, unless the next line is in the way."""
    crowded = luts.shift(-1) - luts < luts.max() / 30
    for design, place in luts.items():
        ax.axvline(place, color=canvas.FAINT, linewidth=0.8, zorder=0)
        ax.annotate(
            design,
            (place, 1),
            (-8 if crowded[design] else 2, -1),
            xycoords=("data", "axes fraction"),
            textcoords="offset points",
            rotation=90,
            va="top",
            fontsize=7,
            color=canvas.MUTED,
        )


def time_vs_area(table: pd.DataFrame, ax: Axes | None = None, *, role: str = "private") -> Axes:
    """Each scheme's set of nearest to 128 bits, in software and through each overlay."""
    (rows, title), ax = _rows_of(table, role), canvas.axes(ax)
    for scheme, part in rows.groupby("scheme", sort=False):
        name = part["params"].iloc[(part["security_bits"] - 128).abs().argmin()]
        points = part[part["params"] == name].sort_values("luts")
        label = f"{name}, {points['security_bits'].iloc[0]} bits"
        ax.plot(points["luts"], points["time_us"], lw=0.6, label=label, **_style(table, scheme))
    _name_the_designs(ax, rows.groupby("design")["luts"].first().sort_values())
    ax.set_xlabel("LUTs, reported after routing")
    ax.margins(y=0.2)
    return _finish(ax, rows, title, "by overlay")
