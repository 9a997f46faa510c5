"""The open flow, step by step: Yosys, nextpnr, our assembler, and the check of the bits."""

from collections.abc import Iterable
from pathlib import Path

from ..hardware.boards import PYNQ_Z2
from ..hardware.catalog import OPEN_FLOW_TOP, Build, Check, build_sources, sha256
from ..hardware.descriptions import COMPILER
from ..hardware.designs import Design, sources_digest
from ..hardware.hwh import render_hwh
from .bitstream import write_bitstream
from .bundle import Bundle
from .check.die import Die
from .check.known_answers import run_known_answers
from .check.reference import read_netlist
from .check.verdict import check_bitstream
from .database import Database
from .process import Progress, quiet
from .routing import Routed, close_timing
from .safety import check_netlist
from .synthesis import Netlist, synthesize
from .tools import ABC, Toolchain

SEEDS = range(1, 6)


def route(
    design: Design,
    m: int,
    work: Path,
    tools: Toolchain,
    *,
    clock_mhz: float | None = None,
    seeds: Iterable[int] = SEEDS,
    progress: Progress = quiet,
    rehearse: bool = True,
) -> Routed:
    """Synthesize, check, place and route in `work`. A design that misses its clock is an error.

    To `rehearse` is to load the netlist as `finish` will load the bits, so that a missing compiler
    or library, or a broken design, shows before the long step.
    """
    progress(f"synthesizing {design.stem(m)}")
    netlist = synthesize(design, m, work, tools)
    progress(f"{netlist.luts} LUTs, {netlist.ffs} flip-flops, {netlist.bram_tiles:g} block RAMs")
    check_netlist(netlist.cells)
    if rehearse:
        run_known_answers(read_netlist(netlist.module), design, m, thorough=False)
    return close_timing(netlist, tools, clock_mhz or design.target_mhz(m), seeds, progress)


def finish(
    design: Design, m: int, routed: Routed, tools: Toolchain, progress: Progress = quiet
) -> Bundle:
    """Turn what `route` gave into a checked bitstream and its description."""
    progress("assembling the bitstream")
    work = routed.fasm.parent
    bit = write_bitstream(routed.fasm, design.stem(m), tools).read_bytes()
    hwh = render_hwh(PYNQ_Z2, design, m).encode()
    build = Build(
        board=PYNQ_Z2,
        design=design,
        m=m,
        fmax_mhz=routed.fmax_mhz,
        luts=routed.luts,
        ffs=routed.ffs,
        bram_tiles=routed.bram_tiles,
        sha256=sha256(bit),
        hwh_sha256=sha256(hwh),
        # Of the copies that were synthesized: the originals may have been edited since.
        sources_sha256=sources_digest(work / path.name for path in build_sources(design, "open")),
        flow="open",
        tools=tools.versions(work) | (COMPILER if design.description else {}),
        seed=routed.seed,
        folder=work,
        route_throughs=routed.route_throughs,
        check=check(bit, design, m, Netlist(work, OPEN_FLOW_TOP), tools, progress),
    )
    return Bundle(build, bit, hwh)


def check(
    bit: bytes, design: Design, m: int, netlist: Netlist, tools: Toolchain, progress: Progress
) -> Check:
    """Decode `bit`, prove that it is `netlist`, and run it."""

    def abc(commands: str) -> str:
        return tools.run(ABC, ["-q", commands], netlist.folder)

    die = Die(Database(tools.database, PYNQ_Z2.part))
    return check_bitstream(bit, design, m, netlist, die, abc, progress)
