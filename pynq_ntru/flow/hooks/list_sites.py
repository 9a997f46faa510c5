"""Tell the annealer what sites there are, and where the PS7's AXI pins meet the fabric."""

import json
import runpy
from pathlib import Path
from typing import Any

LOGIC_SLICE, MEMORY_SLICE, BLOCK_RAM = range(3)


def site_of(ctx: Any, bel: str) -> tuple[str, int, int, int] | None:
    """For one bel of each site. Only a slice that can be memory has a LUT with a write enable."""
    place = ctx.getBelLocation(bel)
    if bel.endswith(".A6LUT"):
        try:
            room = MEMORY_SLICE if ctx.getBelPinWire(bel, "WE") else LOGIC_SLICE
        except (RuntimeError, ValueError):
            room = LOGIC_SLICE
        return bel.removesuffix(".A6LUT"), place.x, place.y, room
    return (bel.partition("/")[0], place.x, place.y, BLOCK_RAM) if "RAMB36E1" in bel else None


def main(ctx: Any) -> None:
    pins = runpy.run_path("before_placing.py")
    kinds = ("SLICE_LUTX", "RAMB36E1_RAMB36E1")
    sites = [site_of(ctx, bel) for bel in ctx.getBels() if ctx.getBelType(bel) in kinds]
    (ps7,) = [cell for _, cell in ctx.cells if cell.type == "PS7"]
    bel = next(bel for bel in ctx.getBels() if ctx.getBelType(bel) == "PS7_PS7")
    places = {}
    for name, port in ps7.ports:
        pin = name.replace("[", "").replace("]", "")
        if pin.startswith(pins["BUSES"]) and not pin.endswith("ACLK") and port.net is not None:
            driver = port.net.driver.cell
            is_output = driver is not None and driver.name == ps7.name
            place = pins["fabric_location"](ctx, ctx.getBelPinWire(bel, pin), is_output)
            places[pin] = place.x, place.y
    found = {"sites": [site for site in sites if site], "ps7_pins": places}
    Path("sites.json").write_text(json.dumps(found), encoding="utf-8")


if "ctx" in globals():
    main(globals()["ctx"])
