"""The bus-free core against numpy."""

import cocotb
import numpy as np
import pytest
from cocotb.triggers import ClockCycles, RisingEdge
from cocotb.utils import get_sim_time

from pynq_ntru.hardware.designs import DESIGNS, design_verilog
from tests.hdl.bench import join, split
from tests.hdl.harness import run_cocotb, start
from tests.reference import cyclic_product, edge_operands, random_operands

INPUTS = ("wipe", "n", "slot", "load_valid", "load_data", "start", "index_valid", "result_ready")


class Core:
    def __init__(self, dut, pause=0.0):
        self.dut = dut
        self.m = int(dut.M.value)
        self.width = int(dut.WIDTH.value)
        self.q = 1 << self.width
        self.rng = np.random.default_rng(self.m)
        self.pause = pause

    async def start(self):
        for name in INPUTS:
            getattr(self.dut, name).value = 0
        await start(self.dut.clk, self.dut.reset)
        return self

    async def handshake(self, ours, theirs):
        while self.rng.random() < self.pause:
            await RisingEdge(self.dut.clk)
        ours.value = 1
        await RisingEdge(self.dut.clk)
        while not theirs.value:
            await RisingEdge(theirs)
            await RisingEdge(self.dut.clk)
        ours.value = 0

    async def load(self, big, slot=0):
        dut = self.dut
        dut.n.value, dut.slot.value = len(big), slot
        words = np.append(big, [self.q - 1] * (-len(big) % 4)).reshape(-1, 4)
        for number, word in enumerate(words, 1):
            dut.load_data.value = join(word, self.width)
            dut.load_last.value = number == len(words)
            await self.handshake(dut.load_valid, dut.load_ready)

    async def begin(self, ternary, slot=0):
        dut = self.dut
        dut.n.value, dut.slot.value = len(ternary), slot
        dut.weight.value, dut.start.value = int(np.count_nonzero(ternary)), 1
        await RisingEdge(dut.clk)
        dut.start.value = 0
        for index in self.rng.permutation(np.flatnonzero(ternary)):
            dut.index.value, dut.index_negative.value = int(index), bool(ternary[index] < 0)
            await self.handshake(dut.index_valid, dut.index_ready)

    async def check(self, big, ternary, slot=0):
        """Multiply the loaded operand, which should be `big`, and count the cycles."""
        dut, product, began = self.dut, [], get_sim_time("ns")
        await self.begin(ternary, slot)
        while not product or not dut.result_last.value:
            await self.handshake(dut.result_ready, dut.result_valid)
            product += split(int(dut.result_data.value), self.width)
        assert product == [*cyclic_product(big, ternary, self.q), *[0] * (-len(big) % 4)]
        return round((get_sim_time("ns") - began) / 10)


@cocotb.test(timeout_time=20, timeout_unit="ms")
async def edges(dut):
    core = await Core(dut).start()
    m = core.m
    for n in {2, 3, 4, 5, max(2, m - 1), max(2, m), m + 1} if m < 100 else {2, 5, m + 1}:
        for big, ternary in edge_operands(core.rng, n, core.q):
            await core.load(big)
            await core.check(big, ternary)


@cocotb.test(timeout_time=20, timeout_unit="ms")
@cocotb.parametrize(pause=[0.0, 0.8])
async def random_rings(dut, pause):
    core = await Core(dut, pause).start()
    for skew in range(4):
        n = 4 * int(core.rng.integers(40, 60)) + skew
        big, ternary = random_operands(core.rng, n, int(core.rng.integers(1, 12)), core.q)
        await core.load(big, slot=skew % 2)
        await core.check(big, ternary, slot=skew % 2)


@cocotb.test(timeout_time=20, timeout_unit="ms")
async def largest_ring_leaves_the_other_slot_alone(dut):
    core = await Core(dut).start()
    operands = [random_operands(core.rng, n, 2, core.q) for n in (61, 1536)]
    for slot, (big, _) in enumerate(operands):
        await core.load(big, 1 - slot)
    for slot, (big, ternary) in enumerate(operands):
        await core.check(big, ternary, 1 - slot)


@cocotb.test(timeout_time=20, timeout_unit="ms")
async def cycles_do_not_depend_on_the_data(dut):
    core = await Core(dut).start()
    n, weight = 131, 50
    counts = set()
    for _ in range(2):
        big, ternary = random_operands(core.rng, n, weight, core.q)
        await core.load(big)
        counts.add(await core.check(big, ternary))
    assert len(counts) == 1
    summing, tail = -(-n // core.m) * weight, core.m / 4 + 20
    if not hasattr(dut, "sequencer"):  # the compiled core takes the indices first, and is deeper
        tail += weight + n / core.m + core.m / 2 + 20
    assert 0 < counts.pop() - summing <= tail


@cocotb.test(timeout_time=20, timeout_unit="ms")
async def reset_at_any_stage_leaves_no_trace(dut):
    core = await Core(dut).start()
    big, ternary = random_operands(core.rng, core.m + 3, 3, core.q)
    await core.load(big)
    for delay in range(1, 24, 2):
        await core.begin(-ternary)
        await ClockCycles(dut.clk, delay)
        dut.reset.value = 1
        await RisingEdge(dut.clk)
        dut.reset.value = 0
        await core.check(big, ternary)


@pytest.mark.parametrize(
    ("m", "width"), [(1, 13), (2, 10), (3, 18), (4, 11), (6, 13), (8, 13), (13, 12), (127, 11)]
)
def test_ternary_multiplier(m, width, tmp_path):
    run_cocotb(__file__, "ternary_multiplier", tmp_path, {"M": m, "WIDTH": width})


@pytest.mark.long
@pytest.mark.parametrize("m", [1, 2, 3, 6, 8, 13, 128])
def test_compiled_from_python(m, tmp_path):
    sources = design_verilog(DESIGNS["stream-hls"], m)
    run_cocotb(__file__, "ternary_multiplier", tmp_path, sources=sources)
