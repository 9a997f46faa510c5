"""Give each cell the place that the annealer found. nextpnr checks that all are legal."""

import json
from pathlib import Path
from typing import Any


def main(ctx: Any) -> None:
    for name, bel in json.loads(Path("places.json").read_bytes()).items():
        ctx.cells[name].setAttr("BEL", bel)


if "ctx" in globals():
    main(globals()["ctx"])
