"""Which placer suits a netlist: one of nextpnr's two, or ours."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .synthesis import Netlist

CROWDED_FFS, TEEMING_FFS = 10_000, 20_000
TEEMING_LUTS = 11_000


@dataclass(frozen=True)
class Placer:
    """nextpnr's options for a placer, and the script in `hooks/` for each step that has one."""

    options: tuple[str, ...]
    hooks: Mapping[str, str] = field(default_factory=dict)


HEAP = Placer(
    ("--placer-heap-timingweight", "30"),
    {
        "--pre-pack": "before_packing.py",
        "--pre-place": "before_placing.py",
        "--pre-route": "before_routing.py",
    },
)
# The electrostatic placer cannot work with the stand-ins for the PS7's pins, which have no site.
STATIC = Placer(("--placer", "static"))
ANNEALER = Placer((), {"--pre-place": "fix_places.py"})


def placer_for(netlist: Netlist) -> Placer:
    """HeAP, unless the design is so large that its longer wires would not route."""
    if netlist.ffs > TEEMING_FFS or netlist.luts > TEEMING_LUTS:
        return ANNEALER
    return STATIC if netlist.ffs > CROWDED_FFS else HEAP
