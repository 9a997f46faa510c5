"""The study's plots. Each takes a sweep's table and an optional Axes, and returns the Axes.

Rows that did not run are left out. Where a plot has room for only one operation, set, clock or
board and the table has more, it picks one and names it under the title; filter the table to choose.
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
