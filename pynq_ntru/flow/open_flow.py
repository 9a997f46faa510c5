"""The open flow, step by step: Yosys, nextpnr, our assembler and Project X-Ray."""

from collections.abc import Iterable
from pathlib import Path

from ..hardware.boards import PYNQ_Z2
from ..hardware.catalog import Build, build_sources, sha256
from ..hardware.designs import Design, sources_digest
from ..hardware.hwh import render_hwh
from .bitstream import write_bitstream
from .bundle import Bundle
from .process import Progress, quiet
from .routing import Routed, close_timing
from .safety import check_netlist
from .synthesis import synthesize
from .tools import Toolchain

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
) -> Routed:
    """Synthesize, check, place and route in `work`. A design that misses its clock is an error."""
    progress(f"synthesizing {design.stem(m)}")
    netlist = synthesize(design, m, work, tools)
    progress(f"{netlist.luts} LUTs, {netlist.ffs} flip-flops, {netlist.bram_tiles:g} block RAMs")
    check_netlist(netlist.cells)
    return close_timing(netlist, tools, clock_mhz or design.target_mhz(m), seeds, progress)


def finish(
    design: Design, m: int, routed: Routed, tools: Toolchain, progress: Progress = quiet
) -> Bundle:
    """Turn what `route` gave into a checked bitstream and its description."""
    progress("assembling the bitstream, and decoding it again")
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
        tools=tools.versions(work),
        seed=routed.seed,
        folder=work,
        route_throughs=routed.route_throughs,
    )
    return Bundle(build, bit, hwh)
