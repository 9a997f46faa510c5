"""A Pynq-Z2 under pynq's own EmbeddedDevice, for a process that calls `install` first.

pynq's parser, .bit conversion, state files, /dev/mem mapping, Clocks, buffers and syncs are the
real ones. Files stand in for /dev/mem, sysfs and /lib/firmware; xrt.py and a few methods, for XRT.
The fabric is the RTL of whichever prebuilt bitstream pynq hands to the FPGA manager.
"""

import asyncio
import ctypes
import lzma
import os
import struct
import subprocess
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from tests.board.xrt import PYXRT, Xrt


def _redirect_open(paths):
    real_open = os.open
    os.open = lambda path, *rest, **options: real_open(paths.get(path, path), *rest, **options)


class PageFaults:
    """Carries mapped accesses to the RTL. The instruction counter brings a wiring of its own."""

    def __init__(self, library):
        sources = [Path(__file__).with_name(name) for name in ("trap.c", "xrt.c")]
        flags = ["-shared", "-fPIC", "-Wall", "-Wextra", "-Werror"]
        subprocess.run(["gcc", *flags, *sources, "-o", library], check=True)
        self.trap = ctypes.CDLL(str(library))

    def configure(self, build, pool):
        from pynq_ntru.sim.builder import simulator_library
        from pynq_ntru.sim.fabric import SimulatedFabric

        fabric = SimulatedFabric(simulator_library(build.design, build.m), pool)
        self.trap.trap_connect(*map(ctypes.c_void_p, fabric.entry_points()))
        return fabric

    def map_registers(self, address, length):
        self.trap.trap_watch(ctypes.c_void_p(address), ctypes.c_size_t(length))


def _make_files(root):
    from pynq_ntru.hardware.boards import PYNQ_Z2
    from pynq_ntru.sim.clock_registers import clock_registers

    for folder in ("firmware", "fpga0", "state", "device-tree/chosen", "device-tree-overlays"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    (root / "device-tree/compatible").write_text("xlnx,zynq-7000\0")
    (root / "device-tree/chosen/pynq_board").write_text("Pynq-Z2\0")
    (root / "fpga0/firmware").touch()
    with (root / "mem").open("wb") as memory:
        memory.truncate(1 << 32)
        for address, value in clock_registers(PYNQ_Z2).items():
            memory.seek(address)
            memory.write(struct.pack("<I", value))


def _build_behind(firmware):
    """The prebuilt overlay whose payload this is, with each word swapped as the kernel wants."""
    from pynq_ntru.hardware.catalog import builds

    payload = np.frombuffer(firmware.read_bytes(), "<u4").astype(">u4").tobytes()
    (build,) = [build for build in builds() if build.stem == firmware.stem]
    assert len(payload) > 4_000_000
    assert lzma.decompress(build.xz_path.read_bytes()).endswith(payload)
    return build


def _device_class(root, wiring):
    import pynq
    from pynq.pl_server.device import Device
    from pynq.pl_server.embedded_device import EmbeddedDevice

    from pynq_ntru.hardware.boards import PYNQ_Z2
    from pynq_ntru.sim.memory import Memory

    class StandInDevice(EmbeddedDevice):
        BS_FPGA_MAN = str(root / "fpga0/firmware")
        BS_FPGA_MAN_FLAGS = str(root / "fpga0/flags")
        name = "Pynq-Z2"

        def __init__(self):
            Device.__init__(self, "stand-in")
            self.capabilities = {"MEMORY_MAPPED": True}
            self.arch, self.xrt, self.pool = PYNQ_Z2.family.arch, Xrt(), Memory()
            self.trap, self.handle = wiring.trap, self.xrt.handle
            if self.trap:
                self.xrt.serve(self.trap)
            self._loop = asyncio.get_event_loop()  # as XrtDevice does
            self._manager = os.open(self.BS_FPGA_MAN, os.O_RDONLY)  # the kernel opens nothing

        def _xrt_download(self, data):
            if pynq.__version__ >= "3.1":
                self.handle = SimpleNamespace(load_xclbin=lambda name: Path(name).read_bytes())
                super()._xrt_download(data)
            build = _build_behind(root / "firmware" / os.pread(self._manager, 99, 0).decode())
            self.fabric = wiring.configure(build, self.pool)

        def mmap(self, base_addr, length):
            array = super().mmap(base_addr, length)
            if base_addr == PYNQ_Z2.base_address:
                wiring.map_registers(array.ctypes.data, length)
            return array

        def allocate_bo(self, size, idx, cacheable):
            return self.xrt.adopt(self.pool.allocate(size, "u1", self, cacheable))

        def map_bo(self, bo):
            return memoryview(bo.memory)

        def get_device_address(self, bo):
            return bo.memory.device_address

    return StandInDevice


def install(root, wire=PageFaults):
    """Turn this process into a board, with its files under `root`. Returns the device."""
    root = Path(root)
    os.environ["XILINX_XRT"] = str(root)
    os.geteuid = lambda: 0
    _redirect_open({"/dev/mem": root / "mem"})
    (root / "lib").mkdir()
    wiring = wire(root / "lib/libxrt_core.so")  # pynq 3.0 opens that library on import

    import pynq
    from pynq.pl_server import embedded_device, global_state, xrt_device

    from pynq_ntru.drivers import shared_board, zynq

    _make_files(root)
    zynq.DEVICE_TREE, zynq.FPGA_MANAGER = root / "device-tree", root / "fpga0"
    shared_board.DEVICE_TREE_OVERLAYS = root / "device-tree-overlays"

    pynq.ps.CPU_ARCH = "armv7l"
    pynq.buffer.libc = SimpleNamespace(munmap=lambda *_: 0)
    pynq.buffer.ctypes = ctypes
    pynq.buffer.PynqBuffer.device = None  # read-only in numpy 2, which no board has
    pynq.buffer.xrt = SimpleNamespace(xclFreeBO=lambda *_: 0)
    if pynq.__version__ >= "3.1":
        xrt_device.pyxrt = PYXRT
    global_state.STATE_DIR = str(root / "state")
    global_state.initial_global_state_file_boot_check = lambda *_: None
    embedded_device.__file__ = str(root / "state/embedded_device.py")
    embedded_device.Path = lambda path: root / "firmware" if path == "/lib/firmware" else Path(path)
    # xclbinutil would describe the same single bank of memory.
    embedded_device._create_xclbin = lambda _: embedded_device.DEFAULT_XCLBIN

    device = _device_class(root, wiring)()
    pynq.Device._devices = [device]
    return device


def run_scenario(scenario, root):
    """Run `scenario(device, root)` in a process of its own, on the board under `root`."""
    from tests.common import run_python

    code = f"""
from pathlib import Path
from tests.board.stand_in import install
root = Path({str(root)!r})
device = install(root)
from tests.board.{Path(scenario.__code__.co_filename).stem} import {scenario.__name__} as scenario
scenario(device, root)
"""
    result = run_python(code)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Traceback" not in result.stderr, result.stderr
