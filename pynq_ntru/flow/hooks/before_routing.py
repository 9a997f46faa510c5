"""Give the PS7 back the nets that `before_placing` moved to stand-ins."""

from typing import Any

STAND_IN = "PS7_PIN"


def main(ctx: Any, strength: Any) -> None:
    (ps7,) = [cell for _, cell in ctx.cells if cell.type == "PS7_PS7"]
    # A cell cannot be deleted, and each must be placed: a tie-off has no configuration to upset.
    tie_offs = (b for b in ctx.getBels() if ctx.getBelType(b) == "HARD0" and ctx.checkBelAvail(b))
    for stand_in in [cell for _, cell in ctx.cells if cell.type == STAND_IN]:
        for pin, net in [(pin, port.net) for pin, port in stand_in.ports]:  # one, or none
            ctx.disconnectPort(stand_in.name, pin)
            ctx.disconnectPort(ps7.name, pin)  # nextpnr has grounded the inputs meanwhile
            ctx.connectPort(net.name, ps7.name, pin)
        ctx.bindBel(next(tie_offs), stand_in, strength)


if "ctx" in globals():
    main(globals()["ctx"], globals()["STRENGTH_WEAK"])
