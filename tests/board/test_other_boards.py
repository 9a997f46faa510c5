"""Every board but the Pynq-Z2, found by the name that its image gives it, under the real pynq."""

import ctypes
import os
import platform
import struct
from dataclasses import replace

import pytest

import pynq_ntru as ntru
from pynq_ntru.hardware.boards import ZYNQ_ULTRASCALE, find_board
from pynq_ntru.hardware.designs import sources_digest, verilog_sources
from tests.board.stand_in import run_scenario
from tests.board.test_embedded_device import round_trip

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="trap.c is for x86-64")

# What each boot loader writes, so that boards.py is not its own witness.
ARM_PLL, IO_PLL, FPGA0_CLK = 0xF800_0100, 0xF800_0108, 0xF800_0170
APLL, ACPU, IOPLL, PL0_REF = 0xFD1A_0020, 0xFD1A_0060, 0xFF5E_0020, 0xFF5E_00C0
CRYSTAL_50 = {ARM_PLL: 26 << 12, IO_PLL: 20 << 12}
CRYSTAL_33 = {ARM_PLL: 40 << 12, IO_PLL: 30 << 12}
KRIA = {APLL: 0x1_5000, ACPU: 0x100, IOPLL: 0x1_3C00}
ZCU = {APLL: 0x1_4800, ACPU: 0x100, IOPLL: 0x1_5A00}


def boot(root, name, registers):
    (root / "device-tree/chosen/pynq_board").write_text(f"{name}\0")
    with (root / "mem").open("r+b") as memory:
        for address, value in registers.items():
            os.pwrite(memory.fileno(), struct.pack("<I", value), address)


def division(root, register):
    with (root / "mem").open("rb") as memory:
        (value,) = struct.unpack("<I", os.pread(memory.fileno(), 4, register))
    second = value >> (20 if register == FPGA0_CLK else 16)
    return (value >> 8 & 63) * (second & 63)


def the_prebuilt_files_load_with_no_board_named(device, root):
    import pynq

    from pynq_ntru.drivers.host import activated

    for name, board, registers, cpu_mhz in [
        ("Pynq-Z1", "Pynq-Z1", CRYSTAL_50, 650),
        ("arty_z7_20", "Arty-Z7-20", CRYSTAL_50, 650),
        ("Zybo-Z7-20", "Zybo-Z7-20", CRYSTAL_33, 667),
        ("Zedboard", "ZedBoard", CRYSTAL_33, 667),
        ("ZED", "ZedBoard", CRYSTAL_33, 667),
        ("Pynq-ZED", "ZedBoard", CRYSTAL_33, 667),
    ]:
        boot(root, name, registers)
        with ntru.NtruOverlay(clock_mhz=125) as fpga:
            assert (fpga.simulated, fpga.board, fpga.clock_mhz) == (False, board, 125)
            with activated(fpga._host):
                assert (division(root, FPGA0_CLK), round(pynq.Clocks.cpu_mhz)) == (8, cpu_mhz)
            round_trip(fpga)


def a_named_board_must_take_the_same_bitstreams(device, root):
    for image, registers, named, board in [
        ("Pynq-Z1", CRYSTAL_50, "Pynq-Z2", "Pynq-Z1"),
        ("Zybo-Z7-20", CRYSTAL_33, "Pynq-Z2", "Zybo-Z7-20"),
        ("Pynq-Z1", CRYSTAL_50, "Arty Z7-20", "Arty-Z7-20"),
    ]:
        boot(root, image, registers)
        with ntru.NtruOverlay(board=named) as fpga:
            assert (fpga.board, fpga.clock_mhz) == (board, 100)
    with pytest.raises(ntru.OverlayError, match="this board is a Pynq-Z1"):
        ntru.NtruOverlay(board="KV260")


def a_smaller_chip_with_a_like_name_gets_nothing(device, root):
    for name in ("Zybo", "Zybo-Z7-10", "Arty-Z7-10", "Unknown"):
        boot(root, name, CRYSTAL_33)
        with pytest.raises(ntru.OverlayError, match=r"not a supported one.*Zybo-Z7-20"):
            ntru.NtruOverlay()
    assert (root / "fpga0/firmware").read_text() == ""


def become_ultrascale(device):
    import pynq

    def mmap(address, length):
        array = unwatched(address, length)
        if address == 0xA000_0000:
            device.trap.trap_watch(ctypes.c_void_p(array.ctypes.data), ctypes.c_size_t(length))
        return array

    unwatched, device.mmap = device.mmap, mmap
    device.arch = pynq.ps.CPU_ARCH = ZYNQ_ULTRASCALE.arch


def install_a_build(name, size):
    from pynq_ntru.flow.bundle import Bundle
    from pynq_ntru.hardware import catalog
    from pynq_ntru.hardware.hwh import render_hwh
    from tests.flow.samples import sample_bundle

    sample = sample_bundle(m=3, board=find_board(name), data=bytes(size))
    hwh = render_hwh(sample.build.board, sample.build.design, 3).encode()
    build = replace(sample.build, hwh_sha256=catalog.sha256(hwh), flow="vivado")
    build = replace(build, sources_sha256=sources_digest(verilog_sources(build.design.module)))
    Bundle(build, sample.bit, hwh).install(catalog.user_folder())


def load_an_own_build(device, root, name, size, cpu_mhz, clock_mhz):
    import pynq

    os.environ["XDG_DATA_HOME"] = str(root / "data")
    become_ultrascale(device)
    with pytest.raises(ntru.OverlayError, match=f"needs Vivado.*build --board {name}"):
        ntru.NtruOverlay()
    install_a_build(name, size)
    with ntru.NtruOverlay("stream", 3, clock_mhz=150) as fpga:
        assert (fpga.simulated, fpga.board, round(fpga.clock_mhz)) == (False, name, clock_mhz)
        assert round(pynq.Clocks.cpu_mhz) == cpu_mhz
        round_trip(fpga)


def a_kv260_is_named_only_by_its_environment(device, root):
    boot(root, "", KRIA)
    (root / "device-tree/chosen/pynq_board").unlink()
    (root / "device-tree/compatible").write_text("xlnx,zynqmp\0")
    os.environ["BOARD"] = "KV260"
    load_an_own_build(device, root, "KV260", 7_800_000, 1333, 143)
    assert division(root, PL0_REF) == 7

    boot(root, "KV260", {IOPLL: 0x2D00})  # early firmware ran this PLL at 1500 MHz
    with pytest.raises(ntru.ClockError, match="not at the expected 1000 MHz"):
        ntru.NtruOverlay("stream", 3)


def a_zcu104_takes_a_large_bitstream(device, root):
    boot(root, "ZCU104", ZCU)
    load_an_own_build(device, root, "ZCU104", 19_400_000, 1200, 150)
    assert division(root, PL0_REF) == 10


def an_ultra96_takes_its_own_build(device, root):
    boot(root, "Ultra96", ZCU)
    load_an_own_build(device, root, "Ultra96", 5_600_000, 1200, 150)


@pytest.mark.parametrize(
    "scenario",
    [
        the_prebuilt_files_load_with_no_board_named,
        a_named_board_must_take_the_same_bitstreams,
        a_smaller_chip_with_a_like_name_gets_nothing,
        a_kv260_is_named_only_by_its_environment,
        a_zcu104_takes_a_large_bitstream,
        an_ultra96_takes_its_own_build,
    ],
)
def test_on_a_stand_in_board(scenario, tmp_path):
    run_scenario(scenario, tmp_path)
