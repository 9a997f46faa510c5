"""Verilator finds nothing to warn of in any design, and a parameter out of range is refused."""

import subprocess

import pytest

from pynq_ntru.hardware.catalog import OPEN_FLOW_TOP
from pynq_ntru.hardware.designs import DESIGNS, design_verilog, verilog_sources
from pynq_ntru.ntru.designs import DESIGNS as NTRU_DESIGNS
from pynq_ntru.ntru.designs import MAX_UNITS
from tests.hdl.harness import include_folders
from tests.hdl.hosts import BENCHES

M_RANGES = {design.module: design.m_range for design in DESIGNS.values() if not design.description}
M_RANGES["ntru_axis"] = M_RANGES["ntru_stream"]
M_RANGES["ntru_pqc"] = M_RANGES["ntru_sves"]
NTRU_MODULES = [design.module for design in NTRU_DESIGNS.values() if not design.description]
NTRU_MODULES += ["ntru_axis", "ntru_pqc"]
VERILATOR = ["verilator", "--lint-only", "-Wall", "--default-language", "1364-2005"]
VERILATOR += [BENCHES / "waivers.vlt"]


def run(command, sources):
    files = [path for path in sources if path.suffix != ".vh"]
    command = [*command, *(f"-I{folder}" for folder in include_folders(sources)), *files]
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def complaints(result):
    """All that it printed, less the statistics that later releases end with."""
    statistics = ("- V e r i l a t i o n ", "- Verilator: ")
    return [line for line in result.stdout.splitlines() if not line.startswith(statistics)]


def waived_if_known(rule):
    """An older Verilator refuses to waive a rule that it lacks."""
    flag = f"-Wno-{rule}"
    return [flag] if run(["verilator", flag, "--version"], []).returncode == 0 else []


def sizes(module, m_range):
    """The smallest, and those of a few awkward sizes that the design takes."""
    quick = {m_range[0], *(m for m in (3, 8, 128) if m in m_range)}
    slow = {m_range[-1], *(m for m in (2, 13) if m in m_range)} - quick
    yield from ((module, m) for m in sorted(quick))
    yield from (pytest.param(module, m, marks=pytest.mark.long) for m in sorted(slow))


@pytest.mark.parametrize(
    ("module", "m"),
    [case for module, m_range in M_RANGES.items() for case in sizes(module, m_range)],
)
def test_design(module, m):
    result = run([*VERILATOR, "--top-module", module, f"-GM={m}"], verilog_sources(module))
    assert (result.returncode, complaints(result)) == (0, [])


@pytest.mark.parametrize("place", [0, 7])
@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_top(design, place):
    m = design.m_range[: place + 1][-1]
    options = ["--top-module", OPEN_FLOW_TOP, f"-DDESIGN_MODULE={design.module}", f"-DDESIGN_M={m}"]
    options += ["-DDESIGN_HAS_DMA"] * design.has_dma
    if design.description:
        options += waived_if_known("GENUNNAMED")  # Veriloggen names no generate block
    stand_ins = [BENCHES / name for name in ("stand_ins.vlt", "PS7.v", "BUFG.v")]
    result = run([*VERILATOR, *options], [*stand_ins, *design_verilog(design, m, OPEN_FLOW_TOP)])
    assert (result.returncode, complaints(result)) == (0, [])


@pytest.mark.parametrize(
    ("module", "parameter", "value"),
    [
        ("ternary_multiplier", "WIDTH", 9),
        ("ternary_multiplier", "WIDTH", 19),
        ("multiplier_engine", "WIDTH", 14),
        ("dma_shell", "WIPE_CYCLES", 64),
        ("register_shell", "WIPE_CYCLES", 5000),
    ],
)
def test_other_parameters_out_of_range_are_refused_by_name(module, parameter, value):
    command = ["iverilog", "-tnull", "-s", module, f"-P{module}.{parameter}={value}"]
    result = run(command, verilog_sources(module))
    assert result.returncode != 0
    assert f"{parameter}_must_be" in result.stdout


@pytest.mark.parametrize("m", [0, MAX_UNITS + 1])
@pytest.mark.parametrize("module", NTRU_MODULES)
@pytest.mark.parametrize("tool", ["verilator", "iverilog"])
def test_m_out_of_range_is_refused_by_name(tool, module, m):
    command = {
        "verilator": [*VERILATOR, "--top-module", module, f"-GM={m}"],
        "iverilog": ["iverilog", "-tnull", "-s", module, f"-P{module}.M={m}"],
    }[tool]
    result = run(command, verilog_sources(module))
    assert result.returncode != 0
    assert f"M_must_be_from_1_to_{MAX_UNITS}" in result.stdout
