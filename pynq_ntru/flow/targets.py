"""The overlays that the package ships, and the clock that a build must meet."""

from ..hardware.designs import DESIGNS, Design

SHIPPED = [
    (DESIGNS[name], m)
    for name, sizes in {
        "lite": (1, 2, 4, 8, 16),
        "stream": (1, 2, 4, 6, 8, 10, 16, 32, 64),
        "sves": (16, 128),
    }.items()
    for m in sizes
]


def target_mhz(design: Design, m: int) -> float:
    """The clock that a build must report, unless the user asks for another."""
    if design.name == "sves":
        return 110
    return 150 if m <= 16 else 125 if m <= 64 else 100


def shipped_mhz(design: Design, m: int) -> float:
    """What a prebuilt overlay aims at: 142.9, 125 or 100 MHz, plus the drivers' margin of 10%."""
    if design.name == "sves":
        return 110
    return 157.2 if m <= 16 else 137.5
