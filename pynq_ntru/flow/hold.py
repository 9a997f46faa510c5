"""Meeting block RAM's hold time, which nextpnr reports but does not mend.

Data must stay on a block RAM's inputs for 0.67 ns after the clock edge, and a flip-flop close by
changes them sooner. A LUT in between supplies the delay.
"""

from itertools import count
from typing import Any

from .primitives import BLOCK_RAM_WIDTHS, FLIP_FLOPS

PREFIX = "$hold$"
_DATA_PINS = ("DIADI", "DIBDI", "DIPADIP", "DIPBDIP")


def add_hold_buffers(module: dict[str, Any]) -> None:
    """In a module of Yosys's JSON, delay each flip-flop that drives block RAM data directly."""
    cells = list(module["cells"].values())
    registered = {cell["connections"]["Q"][0] for cell in cells if cell["type"] in FLIP_FLOPS}
    named = [net["bits"] for net in module["netnames"].values()]
    wired = [bits for cell in cells for bits in cell["connections"].values()]
    new_nets = count(1 + max(bit for bits in named + wired for bit in bits if isinstance(bit, int)))

    delayed: dict[int, int] = {}
    for ram in (cell for cell in cells if cell["type"] in BLOCK_RAM_WIDTHS):
        for bits in (ram["connections"].get(pin, []) for pin in _DATA_PINS):
            for place, net in enumerate(bits):
                if net in registered:
                    if net not in delayed:
                        delayed[net] = next(new_nets)
                    bits[place] = delayed[net]
    for net, output in delayed.items():
        module["cells"][f"{PREFIX}{net}"] = {
            "type": "LUT1",
            "parameters": {"INIT": "10"},
            "port_directions": {"I0": "input", "O": "output"},
            "connections": {"I0": [net], "O": [output]},
        }
