"""Verilog to a netlist of Xilinx primitives, with Yosys."""

import json
import shutil
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ..hardware.boards import ZYNQ_7000, ZYNQ_ULTRASCALE, Family
from ..hardware.catalog import OPEN_FLOW_TOP, build_sources
from ..hardware.designs import Design, compiled_verilog
from .primitives import LUT_SITES
from .tools import Toolchain, find_yosys

Cell = dict[str, Any]  # as Yosys's write_json gives it

# Takes the place of Yosys's own block RAM library, so that it infers only the modes that
# `safety` accepts, and builds from logic any reset or initial value of the read port.
_BLOCK_RAM_LIBRARY = """
ram block $__XILINX_BLOCKRAM_TDP_ {
    option "MODE" "HALF" { abits 14; widths 1 2 4 9 18 per_port; cost 129; }
    option "MODE" "FULL" { abits 15; widths 1 2 4 9 18 36 per_port; cost 257; }
    byte 9;
    init any;
    port srsw "A" "B" {
        option "MODE" "HALF" width mix 18;
        option "MODE" "FULL" width mix 18 36;
        clock posedge "C";
        clken;
        rdinit zero;
        optional_rw;
        portoption "WRITE_MODE" "NO_CHANGE" rdwr no_change;
        portoption "WRITE_MODE" "WRITE_FIRST" rdwr new;
        portoption "WRITE_MODE" "READ_FIRST" { rdwr old; wrtrans all old; }
    }
}
"""

_OPTIONS = "-flatten -abc9 -nodsp -nosrl -noiopad -noclkbuf"
_XC7_MAPPING = """\
{synth} -run :map_memory
memory_libmap -logic-cost-rom 0.015625 -lib +/xilinx/lutrams_xc5v.txt -lib block_ram.txt
techmap -map +/xilinx/lutrams_xc5v_map.v
techmap -map +/xilinx/brams_xc6v_map.v
{synth} -run map_ffram:"""
# Yosys's name for each family, and its steps. An UltraScale+ netlist serves only for estimates.
_MAPPINGS = {ZYNQ_7000: ("xc7", _XC7_MAPPING), ZYNQ_ULTRASCALE: ("xcup", "{synth}")}
_SCRIPT = """\
read_verilog {defines} {files}
{parameters}{mapping}
hierarchy -purge_lib
delete t:$scopeinfo
# What is undefined is zero in the bitstream. Saying so makes a simulated netlist agree.
setundef -zero -undriven -params
opt_clean
write_json netlist.json
write_verilog -noattr netlist.v
"""


@dataclass(frozen=True)
class Netlist:
    """A synthesized design: one flat module, as JSON for nextpnr and Verilog for a simulator."""

    folder: Path
    top: str

    @property
    def json_path(self) -> Path:
        """The netlist as Yosys's JSON."""
        return self.folder / "netlist.json"

    @property
    def verilog_path(self) -> Path:
        """The netlist as instances of Xilinx primitives."""
        return self.folder / "netlist.v"

    @cached_property
    def module(self) -> dict[str, Any]:
        """Its cells and nets, as in the JSON."""
        return dict(json.loads(self.json_path.read_bytes())["modules"][self.top])

    @property
    def cells(self) -> dict[str, Cell]:
        """Each primitive, by instance name."""
        return dict(self.module["cells"])

    @property
    def counts(self) -> Counter[str]:
        """How many there are of each primitive."""
        return Counter(cell["type"] for cell in self.cells.values())

    @property
    def luts(self) -> int:
        """LUTs used as logic or as memory, before any two share a site."""
        return sum(LUT_SITES.get(kind, 0) * count for kind, count in self.counts.items())

    @property
    def ffs(self) -> int:
        """Flip-flops."""
        return sum(count for kind, count in self.counts.items() if kind.startswith("FD"))

    @property
    def bram_tiles(self) -> float:
        """Block RAM, in tiles of 36 Kb."""
        return self.counts["RAMB36E1"] + self.counts["RAMB18E1"] / 2


def script_for(
    sources: Sequence[Path],
    top: str,
    defines: Mapping[str, object],
    family: Family,
    parameters: Mapping[str, int],
) -> str:
    """What Yosys runs, in a folder with copies of `sources`."""
    name, mapping = _MAPPINGS[family]
    settings = "".join(f" -set {key} {value}" for key, value in parameters.items())
    return _SCRIPT.format(
        defines=" ".join(f"-D{key}={value}" for key, value in defines.items()),
        files=" ".join(source.name for source in sources if source.suffix == ".v"),
        parameters=f"chparam{settings} {top}\n" if settings else "",
        mapping=mapping.format(synth=f"synth_xilinx -top {top} -family {name} {_OPTIONS}"),
    )


def synthesize_files(
    sources: Sequence[Path],
    top: str,
    work: Path,
    tools: Toolchain,
    defines: Mapping[str, object] | None = None,
    family: Family = ZYNQ_7000,
    parameters: Mapping[str, int] | None = None,
    *,
    each_second: Callable[[], None] = lambda: None,
) -> Netlist:
    """Synthesize `top` in the folder `work`."""
    # Yosys names cells after their source's path, and names steer the placer: so copy them here.
    for source in sources:
        shutil.copyfile(source, work / source.name)
    script = script_for(sources, top, defines or {}, family, parameters or {})
    (work / "block_ram.txt").write_text(_BLOCK_RAM_LIBRARY, encoding="utf-8")
    (work / "synthesis.ys").write_text(script, encoding="utf-8")
    tools.run("yosys", ["-s", "synthesis.ys"], work, each_second=each_second)
    return Netlist(work, top)


def overlay_defines(design: Design, m: int) -> dict[str, object]:
    """What tells the board's top which design to hold."""
    dma = {"DESIGN_HAS_DMA": 1} if design.has_dma else {}
    return {"DESIGN_MODULE": design.module, "DESIGN_M": m, **dma}


def synthesize(design: Design, m: int, work: Path, tools: Toolchain | None = None) -> Netlist:
    """Synthesize a whole Pynq-Z2 overlay in `work`, by default with whichever Yosys there is."""
    sources = [*build_sources(design, "open"), *compiled_verilog(design, m)]
    defines = overlay_defines(design, m)
    return synthesize_files(sources, OPEN_FLOW_TOP, work, tools or find_yosys(), defines)
