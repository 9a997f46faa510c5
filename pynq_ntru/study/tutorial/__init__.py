"""What the notebooks call, so that their cells hold questions and no machinery."""

from .budget import Choice, choose, fastest_safe
from .cycles import beside_farahmand, count_cycles, rotator_cycles
from .sliders import explore
from .tables import gains, headlines, narrowed, sweep_overlays

__all__ = [
    "Choice",
    "beside_farahmand",
    "choose",
    "count_cycles",
    "explore",
    "fastest_safe",
    "gains",
    "headlines",
    "narrowed",
    "rotator_cycles",
    "sweep_overlays",
]
