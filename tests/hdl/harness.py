"""Runs a test file's own cocotb tests on Icarus, from a pytest test in that file."""

import sys
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles
from cocotb_tools.check_results import get_results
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
    results = runner.test(
        test_module=".".join(Path(test_file).relative_to(ROOT).with_suffix("").parts),
        hdl_toplevel=top,
        build_dir=build_dir,
        test_filter=only,
        seed=1,
        extra_env={"COCOTB_LOG_LEVEL": "WARNING"},
    )
    ran, failed = get_results(results)
    assert ran > 0
    assert failed == 0


async def start(clock, reset, *, active=1):
    """Start a 100 MHz clock, and hold reset for as long as the board does."""
    reset.value = active
    cocotb.start_soon(Clock(clock, 10, unit="ns").start(start_high=False))
    await ClockCycles(clock, 16)
    reset.value = 1 - active
    await ClockCycles(clock, 16)
