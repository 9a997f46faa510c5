"""Write the wire delay to each LUT input to `lut_delays.json`.

The router may swap a LUT's inputs, and for those nextpnr's SDF has a mere estimate.
"""

import json
from pathlib import Path
from typing import Any

LUT_INPUTS = ("A1", "A2", "A3", "A4", "A5", "A6")


def delay_ps(ctx: Any, pips: dict[str, Any], wire: str) -> int:
    """The delay from a net's source to `wire`, given the switch that drives each of its wires."""
    total = 0
    while (pip := pips[wire]) is not None:
        total += ctx.getPipDelay(pip).maxDelay()
        wire = ctx.getPipSrcWire(pip)
    return total


def main(ctx: Any) -> None:
    delays = []
    for _, net in ctx.nets:
        users = [user for user in net.users if user.cell.type == "SLICE_LUTX"]
        if not users or net.driver.cell is None or net.driver.cell.type.startswith("PSEUDO"):
            continue
        pips = {wire: way.pip for wire, way in net.wires}
        for user in users:
            if user.port in LUT_INPUTS:
                # Pin A2 of <slice>.C6LUT is the tile's wire *_C2, switched to one of <slice>.C1-6.
                lut = user.cell.bel[: -len("6LUT")]
                wires = [lut + port[1] for port in LUT_INPUTS]
                wire = next(w for w in wires if pips.get(w, "").endswith(lut[-1] + user.port[1]))
                delays.append((user.cell.name, user.port, delay_ps(ctx, pips, wire)))
    Path("lut_delays.json").write_text(json.dumps(delays), encoding="utf-8")


if "ctx" in globals():
    main(globals()["ctx"])
