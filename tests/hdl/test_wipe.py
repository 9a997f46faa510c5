"""A wipe leaves no secret anywhere: two runs with different secrets end in the very same state."""

import cocotb
import pytest
from cocotb.handle import ArrayObject, HierarchyArrayObject, HierarchyObject

from pynq_ntru.ntru.designs import DESIGNS
from tests.hdl.hosts import CONTROL, STATUS, connect, cycles, run_design
from tests.hdl.packet_model import request
from tests.reference import random_operands

WIPE_CYCLES = DESIGNS["stream"].wipe_cycles


def state_of(handle):
    """Every net, register and memory word under `handle`, by path."""
    if not isinstance(handle, HierarchyObject | HierarchyArrayObject | ArrayObject):
        return {handle._path: str(handle.value)}
    return {path: value for child in handle for path, value in state_of(child).items()}


def differences(first, second):
    return sorted(path for path in first if first[path] != second[path])


def rest_data_lines(dut):
    """An empty input register follows its bus, where the models leave their last word."""
    for name in "m_axi_rdata", "s_axis_tdata":
        if hasattr(dut, name):
            getattr(dut, name).value = 0


async def use_fresh_secrets(host):
    """Fill both slots, and leave a third product under way."""
    for slot in 0, 1:
        await host.exchange(request(*random_operands(host.rng, 70, 9, 8192), slot))
    await host.send(request(None, random_operands(host.rng, 70, 9)[1]))
    await cycles(60)


@cocotb.test(timeout_time=5, timeout_unit="ms")
async def wipe_leaves_nothing_of_the_secrets(dut):
    host = await connect(dut)
    before, after = [], []
    for _ in range(2):
        await use_fresh_secrets(host)
        before.append(state_of(dut))
        await host.write("CONTROL", CONTROL["WIPE"])
        await cycles(WIPE_CYCLES)
        await host.settle()
        if hasattr(host, "sink"):
            await host.receive()
        rest_data_lines(dut)
        await cycles(10)
        after.append(state_of(dut))

    assert sum(".memory[" in path for path in differences(*before)) > 200
    assert differences(*after) == []
    words = [value for path, value in after[-1].items() if ".memory[" in path]
    assert set("".join(words)) == {"0"}
    await host.check_product()


@cocotb.test(timeout_time=5, timeout_unit="ms")
async def engine_is_wiped_though_memory_never_answers(dut):
    host = await connect(dut)
    host.slave.write_if.w_channel.pause = True
    await host.send(request(*random_operands(host.rng, 70, 9)))
    await cycles(400)
    await host.write("CONTROL", CONTROL["WIPE"])
    await cycles(WIPE_CYCLES)
    assert await host.read("STATUS") & STATUS["CLEARING"]
    words = [value for path, value in state_of(dut.ntru.engine).items() if ".memory[" in path]
    assert set("".join(words)) == {"0"}


@pytest.mark.parametrize("design", ["lite", "stream", "axis", "stream-hls"])
def test_wipe(design, tmp_path):
    run_design(__file__, design, 6, tmp_path, only=None if design == "stream" else "wipe_leaves")
