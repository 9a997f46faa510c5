"""Runs a test file's own cocotb tests on Icarus, from a pytest test in that file."""

import sys
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles
from cocotb_tools.runner import get_runner

from pynq_ntru.hardware.designs import verilog_sources

ROOT = Path(__file__).parents[2]


def include_folders(sources):
    return sorted({path.parent for path in sources if path.suffix == ".vh"})


def run_cocotb(
    test_file, top, build_dir, parameters=None, *, sources=None, defines=None, only=None
):
    """Build `top` and run the cocotb tests of `test_file`, or those whose names match `only`."""
    sources = verilog_sources(top) if sources is None else sources
    if str(ROOT) not in sys.path:
        sys.path.insert(0, str(ROOT))
    runner = get_runner("icarus")
    runner.build(
        sources=[path for path in sources if path.suffix == ".v"],
        includes=include_folders(sources),
        hdl_toplevel=top,
        parameters=parameters or {},
        defines=defines or {},
        build_dir=build_dir,
        timescale=("1ns", "1ps"),
    )
    results = Path(build_dir).resolve() / "results.xml"
    with suppress(SystemExit):  # how the runner reports a failure, which the results describe
        runner.test(
            test_module=".".join(Path(test_file).relative_to(ROOT).with_suffix("").parts),
            hdl_toplevel=top,
            build_dir=build_dir,
            results_xml=results,
            test_filter=only,
            seed=1,
            extra_env={"COCOTB_LOG_LEVEL": "WARNING"},
        )
    check_results(results)


def check_results(results):
    """Raise AssertionError only for a wrong answer, so that it differs from a broken bench."""
    cases = ElementTree.parse(results).findall(".//testcase")
    if not cases:
        raise RuntimeError("no cocotb test ran")
    faults = {
        case.get("name"): fault.get("type")
        for case in cases
        for fault in [*case.findall("failure"), *case.findall("error")]
    }
    if faults:
        kind = AssertionError if "AssertionError" in faults.values() else RuntimeError
        raise kind(", ".join(f"{name} raised {error}" for name, error in faults.items()))


async def start(clock, reset, *, active=1):
    """Start a 100 MHz clock, and hold reset for as long as the board does."""
    reset.value = active
    cocotb.start_soon(Clock(clock, 10, unit="ns").start(start_high=False))
    await ClockCycles(clock, 16)
    reset.value = 1 - active
    await ClockCycles(clock, 16)
