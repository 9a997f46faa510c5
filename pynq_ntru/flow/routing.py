"""Place and route with nextpnr, and the area and timing that come of it."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ..errors import BuildError
from ..hardware.boards import PYNQ_Z2
from . import hold, timing
from .annealer.placement import write_places
from .hooks import copy_hooks
from .hooks.after_routing import LUT_INPUTS
from .placers import ANNEALER, Placer, placer_for
from .process import Progress
from .synthesis import Cell, Netlist
from .tools import NEXTPNR, Toolchain

# nextpnr takes these from the netlist only. It boxes each net in before it searches, and draws the
# box round the PS7's centre, not its pins: without these margins routing is several times slower.
_ROUTER_SETTINGS = {
    "router2/bbMargin/x": "24",
    "router2/bbMargin/y": "80",
    "router2/estimateWeight": "1.75",
}

_HOOKS = (("--pre-route", "reserve_clock_buffers.py"), ("--post-route", "after_routing.py"))

# LUTs that only pass a signal or a constant on: nextpnr's into carry chains, and our hold buffers.
_PASS_THROUGH = re.compile(rf"\$LUT\d+$|^{re.escape(hold.PREFIX)}")
_CONFIGURED_SITE = re.compile(r"^(\S+\.[A-D]LUT)\.INIT\[", re.MULTILINE)


@dataclass(frozen=True)
class Routed:
    """The outcome of one run of nextpnr."""

    fasm: Path
    seed: int
    fmax_mhz: float
    flaw: str | None  # what makes it unusable at any clock
    luts: int  # six-input sites that hold logic or memory
    route_throughs: int  # further sites that serve only as wires
    ffs: int
    bram_tiles: float
    critical_path: str


def prepare(netlist: Netlist) -> Path:
    """Write the netlist as nextpnr is to read it."""
    design = json.loads(netlist.json_path.read_bytes())
    hold.add_hold_buffers(design["modules"][netlist.top])
    design["modules"][netlist.top]["settings"] = _ROUTER_SETTINGS
    path = netlist.folder / "unplaced.json"
    path.write_text(json.dumps(design), encoding="utf-8")
    return path


def place_and_route(
    unplaced: Path, placer: Placer, tools: Toolchain, target_mhz: float, seed: int
) -> Routed:
    """Run nextpnr once. Whether it met timing is for the caller to judge."""
    work, stem = unplaced.parent, f"seed{seed}"
    (work / "no_pins.xdc").touch()
    hooks = [*placer.hooks.items(), *_HOOKS]
    copy_hooks((hook for _, hook in hooks), work)
    design = ("--device", PYNQ_Z2.part, "--json", unplaced.name, "-o", "xdc=no_pins.xdc")
    if placer is ANNEALER:
        write_places(design, tools, work, seed)
    arguments = [
        *design,
        *("--freq", f"{target_mhz:g}", "--timing-allow-fail", "--seed", str(seed)),
        *placer.options,
        *(f"{option}={hook}" for option, hook in hooks),
        *("-o", f"fasm={stem}.fasm", "--write", f"{stem}.json", "--sdf", f"{stem}.sdf"),
    ]
    tools.run(NEXTPNR, arguments, work, f"{stem}.log")
    (work / "lut_delays.json").replace(work / f"{stem}.luts.json")
    return read_routed(work, seed, (tools.database / "timings/PSS2.sdf").read_text("utf-8"))


def read_routed(work: Path, seed: int, ps7_sdf: str) -> Routed:
    """Gather the figures from the files that nextpnr wrote."""

    def output(suffix: str) -> str:
        return (work / f"seed{seed}.{suffix}").read_text(encoding="utf-8", errors="replace")

    (module,) = json.loads(output("json"))["modules"].values()
    cells: dict[str, Cell] = module["cells"]
    kinds = [cell["type"] for cell in cells.values()]
    sites = {
        re.sub(r"[56]LUT$", "", cell["attributes"]["NEXTPNR_BEL"])
        for name, cell in cells.items()
        if cell["type"] == "SLICE_LUTX" and not _PASS_THROUGH.search(name)
    }
    wire_ps = {_pin(name, port): ps for name, port, ps in json.loads(output("luts.json"))}
    graph = timing.read_graph(output("sdf"), ps7_sdf, wire_ps, set(_idle_pins(cells)))
    path = timing.longest_path(graph)
    # The log has an estimate after placement, then the figure after routing.
    *_, nextpnr_mhz = re.findall(r"Max frequency for clock .*: ([\d.]+) MHz", output("log"))
    return Routed(
        fasm=work / f"seed{seed}.fasm",
        seed=seed,
        fmax_mhz=math.floor(min(float(nextpnr_mhz), 1000 / path.period_ns) * 10) / 10,
        flaw=_flaw(cells, output("log")),
        luts=len(sites),
        route_throughs=len(set(_CONFIGURED_SITE.findall(output("fasm")))) - len(sites),
        ffs=kinds.count("SLICE_FFX"),
        bram_tiles=kinds.count("RAMB36E1_RAMB36E1") + kinds.count("RAMB18E1_RAMB18E1") / 2,
        critical_path=path.describe(_output_nets(module)),
    )


def _flaw(cells: Mapping[str, Cell], log: str) -> str | None:
    if "Hold/min time violation" in log:
        return "it breaks a hold time"
    for name, cell in cells.items():
        # When the router joins two inputs of a LUT, nextpnr garbles its record of which is which.
        inputs = [cell["attributes"].get(f"X_ORIG_PORT_{port}", "") for port in LUT_INPUTS]
        if any(record.endswith(" ") for record in inputs):
            return f"the contents of the LUT {name} would be wrong"
    return None


def _pin(cell: str, port: str) -> timing.Pin:
    return cell.replace("\\", ""), port


def _idle_pins(cells: Mapping[str, Cell]) -> Iterator[timing.Pin]:
    """Two LUTs in one site share their input pins, so each has some that it does not use."""
    for name, cell in cells.items():
        if cell["type"] == "SLICE_LUTX":
            for port in LUT_INPUTS:
                if f"X_ORIG_PORT_{port}" not in cell["attributes"]:
                    yield _pin(name, port)


def _output_nets(module: Cell) -> dict[timing.Pin, str]:
    """The net that each pin drives: nets keep the names in the Verilog, and cells do not."""
    names = {
        bit: name if len(net["bits"]) == 1 else f"{name}[{place}]"
        for name, net in module["netnames"].items()
        for place, bit in enumerate(net["bits"])
    }
    return {
        _pin(name, port): re.sub(r"^\$abc\$\d+\$", "", names.get(bits[0], name))
        for name, cell in module["cells"].items()
        for port, bits in cell["connections"].items()
        if bits and cell["port_directions"][port] == "output"
    }


def close_timing(
    netlist: Netlist, tools: Toolchain, target_mhz: float, seeds: Iterable[int], progress: Progress
) -> Routed:
    """The first of `seeds` whose placement reaches `target_mhz` without a flaw."""
    unplaced, placer, missed = prepare(netlist), placer_for(netlist), []
    for seed in seeds:
        progress(f"placing and routing for {target_mhz:g} MHz, seed {seed}")
        routed = place_and_route(unplaced, placer, tools, target_mhz, seed)
        flaw = f", but {routed.flaw}" if routed.flaw else ""
        progress(f"seed {seed} gives {routed.fmax_mhz} MHz in {routed.luts} LUTs{flaw}")
        if not routed.flaw and routed.fmax_mhz >= target_mhz:
            return routed
        missed.append(routed)
    best = max(missed, key=lambda routed: (not routed.flaw, routed.fmax_mhz))
    if best.flaw:
        raise BuildError(f"seed {best.seed} is of no use, as {best.flaw}; try others with --seed")
    raise BuildError(
        f"timing is missed: {best.fmax_mhz} MHz at best (seed {best.seed}), not {target_mhz:g}. "
        f"Ask for less with --clock-mhz, or shorten this path:\n{best.critical_path}"
    )
