"""A processor for each design, made of cocotbext-axi's bus models."""

import itertools
import random
from pathlib import Path

import cocotb
import numpy as np
from cocotb.triggers import Timer
from cocotbext.axi import (
    AxiBus,
    AxiLiteBus,
    AxiLiteMaster,
    AxiResp,
    AxiSlave,
    AxiStreamBus,
    AxiStreamSink,
    AxiStreamSource,
    MemoryRegion,
)

from pynq_ntru.hardware.designs import DESIGNS, design_verilog, verilog_sources
from pynq_ntru.hardware.registers import OFFSETS, REGISTERS, RESPONSE_WINDOW
from tests.hdl.harness import run_cocotb, start
from tests.hdl.packet_model import product_response, request, to_bytes, to_words
from tests.reference import random_operands

BENCHES = Path(__file__).parent / "benches"
FLAGS = {
    register.name: {field.name: 1 << field.offset for field in register.fields}
    for register in REGISTERS
}
CONTROL, STATUS, ERROR = FLAGS["CONTROL"], FLAGS["STATUS"], FLAGS["ERROR"]

# The share of cycles in which a sender idles, and in which a receiver holds back.
PACES = [(0.0, 0.0), (0.7, 0.0), (0.0, 0.7), (0.5, 0.5)]


def cycles(count):
    return Timer(10 * count, "ns")


def pauses(share):
    """Runs of one to eight cycles, since a lone pause hides behind a half-rate register."""
    while True:
        yield from itertools.repeat(random.random() < share, random.randint(1, 8))


def channels(model):
    """AW, W, AR, then B, R of a cocotbext-axi master or slave."""
    write, read = model.write_if, model.read_if
    return [write.aw_channel, write.w_channel, read.ar_channel], [write.b_channel, read.r_channel]


class Host:
    """What all designs share: the registers."""

    base = 0

    def __init__(self, dut, master=None):
        self.dut = dut
        self.rng = np.random.default_rng(random.getrandbits(32))
        self.master = master or AxiLiteMaster(
            AxiLiteBus.from_prefix(dut, "s_axi"), dut.aclk, dut.aresetn, reset_active_level=False
        )
        self.senders, self.receivers = channels(self.master)

    async def start(self, pace=PACES[0]):
        await start(self.dut.aclk, self.dut.aresetn, active=0)
        self.set_pace(pace)
        return self

    def set_pace(self, pace):
        for share, ends in zip(pace, (self.senders, self.receivers), strict=True):
            for end in ends:
                end.set_pause_generator(pauses(share) if share else None)
                end.pause = False

    async def read_bytes(self, offset, length):
        answer = await self.master.read(self.base + offset, length)
        assert answer.resp == AxiResp.OKAY
        return answer.data

    async def write_bytes(self, offset, data):
        assert (await self.master.write(self.base + offset, data)).resp == AxiResp.OKAY

    async def read(self, name):
        return int.from_bytes(await self.read_bytes(OFFSETS[name], 4), "little")

    async def write(self, name, value):
        await self.write_bytes(OFFSETS[name], value.to_bytes(4, "little"))

    async def settle(self):
        """Poll at once, as a driver does, and then ever more lazily."""
        for attempt in itertools.count(1):
            if not await self.read("STATUS") & (STATUS["BUSY"] | STATUS["CLEARING"]):
                return
            await cycles(attempt)

    async def clear(self, how="RESET"):
        await self.write("CONTROL", CONTROL[how])
        await self.settle()

    async def exchange(self, words):
        await self.send(words)
        return await self.receive()

    async def check_product(self, n=13, weight=5):
        big, ternary = random_operands(self.rng, n, weight)
        assert await self.exchange(request(big, ternary)) == product_response(big, ternary)


class LiteHost(Host):
    async def send(self, words, *, ends=True):
        """Post every write at once, so that they follow as closely as the bus allows."""
        writes = []
        for number, word in enumerate(words, 1):
            high = "REQUEST_END" if ends and number == len(words) else "REQUEST_HIGH"
            writes.append(cocotb.start_soon(self.write("REQUEST_LOW", word & 0xFFFF_FFFF)))
            writes.append(cocotb.start_soon(self.write(high, word >> 32)))
        for write in writes:
            await write

    async def receive(self):
        await self.settle()
        length = 8 * await self.read("RESPONSE_WORDS")
        return to_words(await self.read_bytes(RESPONSE_WINDOW, length))


class Memory:
    """Two buffers. An access to anything else gets a bus error, and is noted."""

    def __init__(self):
        self.buffers = {}
        self.strays = []

    def _find(self, address, length):
        for base, region in self.buffers.items():
            if base <= address and address + length <= base + region.size:
                return region, address - base
        self.strays.append(address)
        raise LookupError(address)

    async def read(self, address, length):
        region, offset = self._find(address, length)
        return await region.read(offset, length)

    async def write(self, address, data):
        region, offset = self._find(address, len(data))
        await region.write(offset, data)


class StreamHost(Host):
    # Each buffer begins one burst short of a 4 KB boundary.
    SOURCE, TARGET = 0x1234_5F80, 0x0FFF_FF80

    def __init__(self, dut, master=None, memory_port=None):
        super().__init__(dut, master)
        self.memory = Memory()
        memory_port = memory_port or (AxiBus.from_prefix(dut, "m_axi"), dut.aclk, dut.aresetn)
        self.slave = AxiSlave(*memory_port, target=self.memory, reset_active_level=False)
        requests, answers = channels(self.slave)
        for channel in requests + answers:
            channel.queue_occupancy_limit = 128  # as deep as an HP port's FIFOs
        self.senders += answers
        self.receivers += requests

    async def prepare(self, words, room=400):
        source, self.target = MemoryRegion(8 * len(words)), MemoryRegion(8 * room)
        source[:] = to_bytes(words)
        self.memory.buffers = {self.SOURCE: source, self.TARGET: self.target}
        await self.write("SOURCE", self.SOURCE)
        await self.write("SOURCE_WORDS", len(words))
        await self.write("TARGET", self.TARGET)
        await self.write("TARGET_WORDS", room)

    async def send(self, words, room=400):
        await self.prepare(words, room)
        await self.write("CONTROL", CONTROL["START"])

    async def receive(self):
        await self.settle()
        written = to_words(self.target[:])
        length = await self.read("RESPONSE_WORDS")
        assert not any(written[length:])
        assert not self.memory.strays
        return written[:length]


class AxisHost(Host):
    def __init__(self, dut):
        super().__init__(dut)
        timing = {"clock": dut.aclk, "reset": dut.aresetn, "reset_active_level": False}
        self.source = AxiStreamSource(AxiStreamBus.from_prefix(dut, "s_axis"), **timing)
        self.sink = AxiStreamSink(AxiStreamBus.from_prefix(dut, "m_axis"), **timing)
        self.senders.append(self.source)
        self.receivers.append(self.sink)

    async def send(self, words):
        await self.source.send(to_bytes(words))

    async def receive(self):
        return to_words((await self.sink.recv()).tdata)


HOSTS = {"ntru_lite": LiteHost, "stream_bench": StreamHost, "ntru_axis": AxisHost}


async def connect(dut, pace=PACES[0]):
    """Reset the design under test, and give its host."""
    return await HOSTS[dut._name](dut).start(pace)


def run_design(test_file, design, m, build_dir, only=None):
    """Run the cocotb tests of `test_file` on one of NTRU's designs, or on `axis`."""
    top = f"ntru_{design}".replace("-", "_")
    sources = verilog_sources(top) if design == "axis" else design_verilog(DESIGNS[design], m)
    defines = {"DESIGN_MODULE": top}
    if design != "axis" and DESIGNS[design].has_dma:
        top, sources = "stream_bench", [*sources, BENCHES / "stream_bench.v"]
    run_cocotb(test_file, top, build_dir, {"M": m}, sources=sources, defines=defines, only=only)
