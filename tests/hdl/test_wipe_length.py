"""Each design's wipe outlasts its deepest memory, as Yosys finds them both in the Verilog."""

import json

import pytest

from pynq_ntru.flow.tools import find_yosys
from pynq_ntru.hardware.designs import DESIGNS, design_verilog, verilog_sources, with_includes

BY_MODULE = {design.module: design for design in DESIGNS.values()}
COMPILED = [module for module, design in BY_MODULE.items() if design.description]
WIPE_CYCLES = {module: design.wipe_cycles for module, design in BY_MODULE.items()}
WIPE_CYCLES["ntru_axis"] = DESIGNS["stream"].wipe_cycles
WIPE_CYCLES["ntru_pqc"] = DESIGNS["sves"].wipe_cycles


def wipe_and_deepest_memory(module, work, change=lambda text: text):
    files = design_verilog(BY_MODULE[module], 1) if module in BY_MODULE else verilog_sources(module)
    sources = [source for source in files if source.suffix == ".v"]
    (work / "all.v").write_text(change("".join(map(with_includes, sources))))
    script = f"read_verilog -defer all.v; hierarchy -top {module} -chparam M 1; proc"
    find_yosys().run("yosys", ["-p", f"{script}; write_json all.json"], work)
    modules = json.loads((work / "all.json").read_bytes())["modules"]
    (timer,) = (part for name, part in modules.items() if "clear_sequencer" in name)
    depths = [
        memory["size"] for part in modules.values() for memory in part.get("memories", {}).values()
    ]
    return int(timer["parameter_default_values"]["WIPE_CYCLES"], 2), max(depths, default=0)


@pytest.mark.parametrize(
    "module",
    [pytest.param(each, marks=[pytest.mark.long] * (each in COMPILED)) for each in WIPE_CYCLES],
)
def test_wipe_passes_twice_over_the_deepest_memory(module, tmp_path):
    wipe, deepest = wipe_and_deepest_memory(module, tmp_path)
    assert wipe == WIPE_CYCLES[module], "the wrapper and its Design disagree"
    assert wipe >= 2 * deepest, "lengthen the wipe, in the wrapper and in its Design"


def test_a_deeper_memory_and_a_shorter_wipe_are_seen(tmp_path):
    def change(text):
        return text.replace("DEPTH_BITS(6)", "DEPTH_BITS(13)").replace(
            "CYCLES(4096)", "CYCLES(256)"
        )

    assert wipe_and_deepest_memory("ntru_stream", tmp_path, change) == (256, 8192)
