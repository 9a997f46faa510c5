"""Make a stand-in for each of the PS7's AXI pins, for `before_placing` to use.

They cannot be made later. nextpnr numbers its cells after packing and again after placing, but
keeps its notes on them under the first numbers. A cell added in between shifts the notes, and the
router then takes LUT RAM for logic and swaps its address pins.
"""

from typing import Any

BUSES = ("MAXIGP0", "SAXIHP0")
STAND_IN = "PS7_PIN"


def main(ctx: Any) -> None:
    (ps7,) = [cell for _, cell in ctx.cells if cell.type == "PS7"]
    bel = next(bel for bel in ctx.getBels() if ctx.getBelType(bel) == "PS7_PS7")
    for pin in [pin for pin, port in ps7.ports if pin.startswith(BUSES) and port.net is not None]:
        packed_name = pin.replace("[", "").replace("]", "")
        ctx.createRegionPlug(f"${STAND_IN}${packed_name}", STAND_IN, ctx.getBelLocation(bel))


if "ctx" in globals():
    main(globals()["ctx"])
