"""Show the placer where the PS7's AXI pins are.

nextpnr takes them all to be at one spot, up to fifty rows from the truth. So each net is moved to
a stand-in at the place where its pin meets the fabric, until `before_routing` moves it back.
"""

from typing import Any

BUSES = ("MAXIGP0", "SAXIHP0")
STAND_IN = "PS7_PIN"
FIRST_FABRIC_COLUMN = 51


def fabric_location(ctx: Any, wire: str, is_output: bool) -> Any:
    """Follow the one way that leads between a pin's wire and the fabric."""
    while True:
        pip = next(iter(ctx.getPipsDownhill(wire) if is_output else ctx.getPipsUphill(wire)))
        location = ctx.getPipLocation(pip)
        if location.x >= FIRST_FABRIC_COLUMN:
            return location
        wire = ctx.getPipDstWire(pip) if is_output else ctx.getPipSrcWire(pip)


def main(ctx: Any) -> None:
    (ps7,) = [cell for _, cell in ctx.cells if cell.type == "PS7_PS7"]
    bel = next(bel for bel in ctx.getBels() if ctx.getBelType(bel) == "PS7_PS7")
    for pin, net, direction in [(pin, port.net, port.type) for pin, port in ps7.ports]:
        if not pin.startswith(BUSES) or pin.endswith("ACLK") or net is None:
            continue
        driver = net.driver.cell
        if driver is None or driver.type.startswith("PSEUDO") or not list(net.users):
            continue
        name, wire = f"${STAND_IN}${pin}", ctx.getBelPinWire(bel, pin)
        assert name in ctx.cells, "`before_packing` must make every stand-in"
        ctx.createRegionPlug(name, STAND_IN, fabric_location(ctx, wire, driver.name == ps7.name))
        ctx.addPlugPin(name, pin, direction, wire)
        ctx.disconnectPort(ps7.name, pin)
        ctx.connectPort(net.name, name, pin)


if "ctx" in globals():
    main(globals()["ctx"])
