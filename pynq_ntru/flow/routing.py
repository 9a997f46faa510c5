"""Place and route with nextpnr, and what it reports of area and timing."""

import json
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import BuildError
from ..hardware.boards import PYNQ_Z2
from .process import Progress
from .synthesis import Netlist
from .tools import NEXTPNR, Toolchain

_LUT_SITE = re.compile(r"^(\S+\.[A-D]LUT)\.INIT\[", re.MULTILINE)


@dataclass(frozen=True)
class Routed:
    """The outcome of one run of nextpnr."""

    fasm: Path
    seed: int
    fmax_mhz: float
    luts: int  # occupied six-input LUT sites, pass-throughs included
    ffs: int
    bram_tiles: float
    critical_path: str


def read_routed(report_path: Path, fasm: Path, seed: int) -> Routed:
    """Gather the figures from nextpnr's report and its FASM."""
    report = json.loads(report_path.read_bytes())
    if len(report["fmax"]) != 1:
        raise BuildError(f"nextpnr timed {len(report['fmax'])} clocks, not one")
    (clock,) = report["fmax"].values()
    used = {kind: entry["used"] for kind, entry in report["utilization"].items()}
    clocked = [path for path in report["critical_paths"] if path["from"] == path["to"]]
    return Routed(
        fasm=fasm,
        seed=seed,
        fmax_mhz=math.floor(clock["achieved"] * 10) / 10,
        luts=len(set(_LUT_SITE.findall(fasm.read_text(encoding="utf-8")))),
        ffs=used["SLICE_FFX"],
        bram_tiles=used["RAMB36E1_RAMB36E1"] + used["RAMB18E1_RAMB18E1"] / 2,
        critical_path=_describe(clocked[0]["path"]),
    )


def _describe(path: list[dict[str, Any]]) -> str:
    """One line for each net of a path: the time of arrival, the wire's share, and its name."""
    lines, arrival = ["     ns   wire  from    to       net"], 0.0
    for step in path:
        arrival += step["delay"]
        if step["type"] == "routing":
            start, end = ("{},{}".format(*step[side]["loc"]) for side in ("from", "to"))
            name = re.sub(r"^\$abc\$\d+\$", "", step["net"])
            lines.append(f"  {arrival:5.2f}  {step['delay']:5.2f}  {start:7} {end:8} {name}")
    sink = path[-1]["to"]
    return "\n".join([*lines, f"  {arrival:5.2f}  set-up at pin {sink['port']} of {sink['cell']}"])


def place_and_route(netlist: Netlist, tools: Toolchain, target_mhz: float, seed: int) -> Routed:
    """Run nextpnr once. Whether it met timing is for the caller to judge."""
    work, stem = netlist.folder, f"seed{seed}"
    (work / "no_pins.xdc").touch()
    arguments = [
        *("--device", PYNQ_Z2.part, "--json", netlist.json_path.name),
        *("-o", "xdc=no_pins.xdc", "-o", f"fasm={stem}.fasm", "--report", f"{stem}.json"),
        *("--freq", f"{target_mhz:g}", "--seed", str(seed), "--timing-allow-fail"),
    ]
    log = tools.run(NEXTPNR, arguments, work, f"{stem}.log")
    # --timing-allow-fail makes this a warning too, and no slower clock would cure it.
    if "Hold/min time violation" in log:
        raise BuildError(f"nextpnr reports a hold-time violation with seed {seed}")
    return read_routed(work / f"{stem}.json", work / f"{stem}.fasm", seed)


def close_timing(
    netlist: Netlist, tools: Toolchain, target_mhz: float, seeds: Iterable[int], progress: Progress
) -> Routed:
    """The first of `seeds` whose placement reaches `target_mhz`."""
    missed = []
    for seed in seeds:
        progress(f"placing and routing for {target_mhz:g} MHz, seed {seed}")
        routed = place_and_route(netlist, tools, target_mhz, seed)
        progress(f"seed {seed} gives {routed.fmax_mhz} MHz in {routed.luts} LUTs")
        if routed.fmax_mhz >= target_mhz:
            return routed
        missed.append(routed)
    best = max(missed, key=lambda routed: routed.fmax_mhz)
    raise BuildError(
        f"timing is missed: {best.fmax_mhz} MHz at best (seed {best.seed}), not {target_mhz:g}. "
        f"Ask for less with --clock-mhz, or shorten this path:\n{best.critical_path}"
    )
