"""The study's plots. Each takes a sweep's table and an optional Axes, and returns the Axes.

Where a plot has room for only one operation, set, clock or board and the table has more, it picks
one, and says underneath what it left out; filter the table to choose. Times are those of a call
from Python. With `caller="C"` they are those of a call from C, and the paper's stand beside them.
"""

from .acceleration import acceleration_by_set, acceleration_vs_clock, acceleration_vs_m, heat_map
from .area import area_vs_time, bram_vs_m, luts_vs_m
from .breakdown import cycles_vs_m, time_split

__all__ = [
    "acceleration_by_set",
    "acceleration_vs_clock",
    "acceleration_vs_m",
    "area_vs_time",
    "bram_vs_m",
    "cycles_vs_m",
    "heat_map",
    "luts_vs_m",
    "time_split",
]
