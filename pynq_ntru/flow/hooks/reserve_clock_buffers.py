"""Keep the router from sending ordinary signals through spare clock buffers.

It would take them for fast wires, though the database has no sound delays for that use. Here the
ways in are given to a net of no cells, so any net that takes one is congested until it leaves.
"""

from collections.abc import Iterator
from typing import Any


def ways_in(ctx: Any) -> Iterator[str]:
    """The wires by which a signal other than the clock could reach the clock network."""
    for bel in ctx.getBels():
        kind = ctx.getBelType(bel)
        if kind == "BUFGCTRL" and ctx.checkBelAvail(bel):
            (pip,) = ctx.getPipsDownhill(ctx.getBelPinWire(bel, "O"))
            yield ctx.getPipDstWire(pip)
        elif kind == "BUFHCE_BUFHCE":
            (pip,) = ctx.getPipsUphill(ctx.getBelPinWire(bel, "I"))
            sources = map(ctx.getPipSrcWire, ctx.getPipsUphill(ctx.getPipSrcWire(pip)))
            yield from (wire for wire in sources if "GCLK" not in wire and "/PSS" not in wire)


def main(ctx: Any, strength: Any) -> None:
    net = ctx.createNet("$reserved")
    for wire in sorted(set(ways_in(ctx))):
        ctx.bindWire(wire, net, strength)


if "ctx" in globals():
    main(globals()["ctx"], globals()["STRENGTH_STRONG"])
