"""Verilator finds nothing to warn of in any design, and a parameter out of range is refused."""

import subprocess

import pytest

from pynq_ntru.hardware.catalog import OPEN_FLOW_TOP, build_sources
from pynq_ntru.hardware.designs import DESIGNS, verilog_sources
from pynq_ntru.ntru.designs import MAX_UNITS
from tests.hdl.harness import include_folders
from tests.hdl.hosts import BENCHES

MODULES = [*(design.module for design in DESIGNS.values()), "ntru_axis"]
VERILATOR = ["verilator", "--lint-only", "-Wall", "--default-language", "1364-2005"]


def run(command, sources):
    files = [path for path in sources if path.suffix != ".vh"]
    command = [*command, *(f"-I{folder}" for folder in include_folders(sources)), *files]
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


@pytest.mark.parametrize(
    "m", [1, 3, 8, 128, *(pytest.param(m, marks=pytest.mark.long) for m in (2, 13, MAX_UNITS))]
)
@pytest.mark.parametrize("module", MODULES)
def test_design(module, m):
    result = run([*VERILATOR, "--top-module", module, f"-GM={m}"], verilog_sources(module))
    assert (result.returncode, result.stdout) == (0, "")


@pytest.mark.parametrize("m", [1, 8])
@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_top(design, m):
    options = ["--top-module", OPEN_FLOW_TOP, f"-DDESIGN_MODULE={design.module}", f"-DDESIGN_M={m}"]
    options += ["-DDESIGN_HAS_DMA"] * design.has_dma
    stand_ins = [BENCHES / name for name in ("stand_ins.vlt", "PS7.v", "BUFG.v")]
    result = run([*VERILATOR, *options], [*stand_ins, *build_sources(design, "open")])
    assert (result.returncode, result.stdout) == (0, "")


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
@pytest.mark.parametrize("module", MODULES)
@pytest.mark.parametrize("tool", ["verilator", "iverilog"])
def test_m_out_of_range_is_refused_by_name(tool, module, m):
    command = {
        "verilator": [*VERILATOR, "--top-module", module, f"-GM={m}"],
        "iverilog": ["iverilog", "-tnull", "-s", module, f"-P{module}.M={m}"],
    }[tool]
    result = run(command, verilog_sources(module))
    assert result.returncode != 0
    assert f"M_must_be_from_1_to_{MAX_UNITS}" in result.stdout
