"""What the `ntt` overlay gains for the lattice KEMs, beside the NTT paper's figures."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ...arguments import as_positive
from ..plots import canvas
from ..schemes import counted_call

_OPERATIONS = ("encapsulate", "decapsulate")

# Table 6 of "High Level Synthesis in Implementing and Benchmarking Number Theoretic Transform in
# Lattice-based Post-Quantum Cryptography using Software/Hardware Codesign". For each operation:
# the percentage of software's time that the NTT takes, and the speed-up on bare metal.
_PAPER = {
    "NewHope512": ((55, 2.06), (64, 2.40)),
    "NewHope1024": ((59, 2.27), (67, 2.68)),
    "Kyber512-R1": ((62, 2.45), (71, 2.98)),
    "Kyber768-R1": ((63, 2.59), (71, 3.14)),
    "Kyber1024-R1": ((62, 2.51), (69, 2.99)),
    "Kyber512-R2": ((72, 3.25), (73, 3.22)),
    "Kyber768-R2": ((64, 2.65), (71, 3.16)),
    "Kyber1024-R2": ((63, 2.60), (70, 3.07)),
}
_SETS = (*_PAPER, "ML-KEM-512", "ML-KEM-768", "ML-KEM-1024")


def _row(name: str, operation: str, clock_mhz: float) -> dict[tuple[str, str], float]:
    software, fabric = counted_call(name, operation), counted_call(name, operation, "ntt")
    row = {
        ("ours, modelled", "software us"): software.microseconds(),
        ("ours, modelled", "overlay us"): fabric.microseconds(clock_mhz),
        ("ours, modelled", "speed-up"): software.microseconds() / fabric.microseconds(clock_mhz),
        ("ours, modelled", "limit"): software.amdahl_limit,
    }
    if name in _PAPER:
        share, speed_up = _PAPER[name][_OPERATIONS.index(operation)]
        row |= {("paper", "speed-up"): speed_up, ("paper", "limit"): 100 / (100 - share)}
    return row


def speed_ups(clock_mhz: float) -> pd.DataFrame:
    """One call from Python on a Pynq-Z2 with M = 4, by operation and set. A limit is Amdahl's."""
    clock_mhz = as_positive(clock_mhz, "clock_mhz")
    cases = [(operation, name) for operation in _OPERATIONS for name in _SETS]
    table = pd.DataFrame([_row(name, operation, clock_mhz) for operation, name in cases])
    table.index, table.columns = map(pd.MultiIndex.from_tuples, (cases, list(table.columns)))
    return table


def draw_speed_ups(clock_mhz: float, ax: Axes | None = None) -> Axes:
    """Encapsulation's speed-ups as bars, each under its limit."""
    rows, ax = speed_ups(clock_mhz).loc["encapsulate"], canvas.axes(ax)
    for side, source in enumerate(rows.columns.unique(0)):
        places = np.arange(len(rows)) + 0.4 * side - 0.2
        ax.bar(places, rows[source, "speed-up"], 0.38, color=canvas.COLOURS[side], label=source)
        limits = rows[source, "limit"]
        ax.plot(places, limits, "_", color=canvas.INK, markersize=13, label="Amdahl's limit")
    canvas.sets_axis(ax, list(rows.index))
    ax.set_ylabel("Speed-up over each one's own software")
    ax.grid(axis="y", color=canvas.FAINT)
    ours = f"ours: Pynq-Z2, M = 4, {clock_mhz:g} MHz"
    canvas.headline(ax, "Encapsulation with an NTT core", ours, "the paper's: ZCU104, measured")
    canvas.legend(ax)
    return ax
