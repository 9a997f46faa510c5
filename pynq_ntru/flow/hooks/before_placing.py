"""Keep the registers on each AXI port near that port's pins.

nextpnr takes all of the PS7's pins to be at one spot, up to fifty rows from the real ones.
"""

from typing import Any

# Columns and rows of tiles: left, top, right, bottom.
REGIONS = {"MAXIGP0": (51, 40, 80, 78), "SAXIHP0": (51, 72, 80, 115)}


def neighbours(ps7: Any, bus: str) -> list[Any]:
    """The cells wired to the pins of `bus`, its clock and its constants aside."""
    cells = []
    for name, port in ps7.ports:
        net = port.net
        if name.startswith(bus) and not name.endswith("ACLK") and net is not None:
            driver = net.driver.cell
            cells += [user.cell for user in net.users] if driver.name == ps7.name else [driver]
    return cells


def main(ctx: Any) -> None:
    (ps7,) = [cell for _, cell in ctx.cells if cell.type == "PS7_PS7"]
    for bus, corners in REGIONS.items():
        ctx.createRectangularRegion(bus, *corners)
        for cell in neighbours(ps7, bus):
            if cell.type == "SLICE_FFX":
                ctx.constrainCellToRegion(cell.name, bus)


if "ctx" in globals():
    main(globals()["ctx"])
