"""The board's own code path against stand-ins. Each scenario runs in a process of its own."""

import ctypes
import dataclasses
import json
import os
import platform
import sys

import pytest

import pynq_ntru as ntru
from tests.board.stand_in import run_scenario
from tests.common import DESIGNS, keys_for, stock_encrypt
from tests.stock import SeededRng

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="trap.c is for x86-64")


def round_trip(fpga):
    keys = keys_for("EES659EP1")
    made = ntru.encrypt(b"board", keys.public, overlay=fpga, rng=SeededRng(1))
    assert made == stock_encrypt(b"board", keys, SeededRng(1))
    assert ntru.decrypt(made, keys, overlay=fpga) == b"board"


def every_design_runs_on_mapped_registers(device, root):
    accesses = ctypes.c_ulong.in_dll(device.trap, "trapped_accesses")
    for design in DESIGNS:
        with ntru.NtruOverlay(design, clock_mhz=99) as fpga:
            assert (fpga.simulated, fpga.board, round(fpga.clock_mhz)) == (False, "Pynq-Z2", 91)
            assert fpga.ntru.fabric.mapped
            assert not fpga.ntru.fabric.simulator
            assert int(fpga.ntru.register_map.UNITS) == fpga.m
            before = accesses.value
            round_trip(fpga)
            assert accesses.value > before
        assert device.pool.in_use == {}
    unwanted = {"pandas", "matplotlib", "pynq_ntru.flow", "pynq_ntru.sim.host"}
    assert not unwanted & set(sys.modules)


def a_board_never_falls_back_to_simulation(device, root):
    import pynq

    type(pynq.Device)._subclasses = {}  # a new search finds nothing, and asks no XRT
    for owner, name, value, text in [
        (os, "geteuid", lambda: 1000, "needs root"),
        (os, "environ", {}, "XILINX_XRT is not set"),
        (pynq.Device, "_devices", [], "finds no device"),
    ]:
        with pytest.MonkeyPatch.context() as patch, pytest.raises(ntru.OverlayError, match=text):
            patch.setattr(owner, name, value)
            ntru.NtruOverlay()
    with pytest.raises(ntru.OverlayError, match=r"(?s)64.*pynq-ntru build --design stream --m 12"):
        ntru.NtruOverlay("stream", m=12)
    with pytest.raises(ntru.OverlayError, match="this board is a Pynq-Z2"):
        ntru.NtruOverlay(board="Ultra96")
    with pytest.raises(ntru.ClockError, match="overclock=True"):
        ntru.NtruOverlay(clock_mhz=250)
    assert (root / "fpga0/firmware").read_text() == "", "none of those may have downloaded"

    with ntru.NtruOverlay(simulate=True) as fpga:
        assert fpga.simulated
    for name, text in [("Ultra96", "build --board Ultra96"), ("ZCU111", "not a supported one")]:
        (root / "device-tree/chosen/pynq_board").write_text(name)
        with pytest.raises(ntru.OverlayError, match=text):
            ntru.NtruOverlay()


def a_damaged_bitstream_is_never_downloaded(device, root):
    from pynq_ntru.drivers import zynq

    require_build = zynq.require_build
    with pytest.MonkeyPatch.context() as patch, pytest.raises(ntru.OverlayError, match="damaged"):
        patch.setattr(
            zynq,
            "require_build",
            lambda *which: dataclasses.replace(require_build(*which), sha256="0" * 64),
        )
        ntru.NtruOverlay()
    assert (root / "fpga0/firmware").read_text() == ""


def a_sweep_is_measured_singly_and_in_batches(device, root):
    table = ntru.sweep("EES659EP1", "stream", 64, batch=[1, 2], repeats=3, progress=False)
    assert (set(table.timing), set(table.status)) == ({"measured"}, {"ok"})
    assert list(table.cycles[:2]) == list(table.cycles[2:])
    # Here every register access is a page fault, and the fabric is a simulator.
    assert (table.python_call_us > table.python_software_us).all()
    assert list(table.python_acceleration) == list(table.python_software_us / table.python_call_us)


def selftest_reports_a_board_as_one(device, root):
    from pynq_ntru.cli.main import main
    from pynq_ntru.ntru import drivers

    drivers.PARAMETER_SETS = ["EES659EP1"]
    drivers.NtruDriver._other_schemes = lambda _: {}  # each poll here is a page fault
    assert main(["selftest", "--design", "stream", "--m", "8", "-o", str(root / "report")]) == 0
    report = json.loads((root / "report").read_text())
    (overlay,) = report["overlays"]
    assert (report["simulated"], overlay["result"]) == (False, "passed")
    slow, fast = (check["clock_mhz"] for check in overlay["checks"])
    assert slow == 100 < fast


def a_compiled_design_needs_no_compiler(device, root):
    from pynq_ntru.cli.main import main
    from pynq_ntru.ntru import designs, drivers
    from pynq_ntru.sim import builder

    stand_in_for_the_fabric = builder.simulator_library(designs.STREAM_HLS, 8)
    builder.simulator_library = lambda *_: stand_in_for_the_fabric
    sys.modules["veriloggen"], drivers.PARAMETER_SETS = None, ["EES659EP1"]
    with ntru.NtruOverlay("stream-hls") as fpga:
        assert not fpga.simulated
        round_trip(fpga)
    drivers.NtruDriver._other_schemes = lambda _: {}
    assert main(["selftest", "--design", "stream-hls", "-o", str(root / "report")]) == 0
    assert json.loads((root / "report").read_text())["overlays"][0]["bitstream_sha256"]


@pytest.mark.parametrize(
    "scenario",
    [
        every_design_runs_on_mapped_registers,
        a_board_never_falls_back_to_simulation,
        a_damaged_bitstream_is_never_downloaded,
        a_sweep_is_measured_singly_and_in_batches,
        selftest_reports_a_board_as_one,
        a_compiled_design_needs_no_compiler,
    ],
)
def test_on_a_stand_in_board(scenario, tmp_path):
    run_scenario(scenario, tmp_path)
