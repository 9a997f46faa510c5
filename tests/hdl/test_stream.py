"""What is particular to `stream`: its DMA engine."""

import cocotb
import pytest

from pynq_ntru.ntru.packets import Refusal
from tests.hdl.hosts import CONTROL, ERROR, PACES, STATUS, channels, connect, cycles, run_design
from tests.hdl.packet_model import product_response, request, to_words, trailer
from tests.reference import random_operands


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def packets_that_end_around_a_burst_boundary(dut):
    host = await connect(dut)
    for words in 15, 16, 17, 18, 32, 33:
        big, ternary = random_operands(host.rng, 4 * (words - 2), 2)
        expected = product_response(big, ternary)
        await host.send(request(big, ternary), room=len(expected))
        assert await host.receive() == expected
    assert await host.read("STATUS") == 0


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def response_is_cut_off_at_the_end_of_its_buffer(dut):
    host = await connect(dut)
    big, ternary = random_operands(host.rng, 80, 2)
    expected = product_response(big, ternary)
    for room in 1, 2, 15, 16, 17, len(expected) - 1:
        await host.send(request(big, ternary), room)
        assert await host.receive() == expected[:room]
        assert await host.read("ERROR") == ERROR["OVERFLOW"]
        assert await host.read("RESPONSE_WORDS") == len(expected)
        await host.check_product()
        await host.clear()


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def unsound_buffers_start_nothing(dut):
    host = await connect(dut)
    await host.write("CONTROL", CONTROL["START"])
    assert await host.read("ERROR") == ERROR["SETUP"]
    cases = [("SOURCE", host.SOURCE + 64), ("TARGET", host.TARGET + 1)]
    cases += [
        (name, words) for name in ("SOURCE_WORDS", "TARGET_WORDS") for words in (0, 2**20 + 1)
    ]
    for name, value in cases:
        await host.clear()
        await host.prepare([0])
        await host.write(name, value)
        await host.write("CONTROL", CONTROL["START"])
        assert await host.receive() == []
        assert await host.read("ERROR") == ERROR["SETUP"]


@cocotb.test(timeout_time=2, timeout_unit="ms")
@cocotb.parametrize(fault=["READ", "WRITE"])
async def bus_error_shows_by_the_time_busy_falls(dut, fault):
    host = await connect(dut)
    await host.prepare(request(*random_operands(host.rng, 9, 2)))
    del host.memory.buffers[host.SOURCE if fault == "READ" else host.TARGET]
    await host.write("CONTROL", CONTROL["START"])
    while (status := await host.read("STATUS")) & STATUS["BUSY"]:
        pass
    assert status == STATUS["ERROR"]
    assert await host.read("ERROR") & ~ERROR["PACKET"] == ERROR[fault]
    host.memory.strays.clear()
    await host.check_product()


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def transfer_under_way_cannot_be_disturbed(dut):
    host = await connect(dut)
    big, ternary = random_operands(host.rng, 40, 10)
    for name, value in ("TARGET", 0), ("TARGET_WORDS", 1), ("CONTROL", CONTROL["START"]):
        await host.send(request(big, ternary))
        await host.write(name, value)
        assert await host.receive() == product_response(big, ternary)
        assert await host.read("ERROR") == ERROR["ACCESS"]
        assert [await host.read("TARGET"), await host.read("TARGET_WORDS")] == [host.TARGET, 400]
        await host.clear()


@cocotb.test(timeout_time=5, timeout_unit="ms")
@cocotb.parametrize(stalled=range(5))
async def stalled_channel_holds_a_soft_reset_back(dut, stalled):
    """Every FIFO fills up meanwhile. Without the reset, no word may be lost."""
    host = await connect(dut)
    channel = [end for ends in channels(host.slave) for end in ends][stalled]
    big, ternary = random_operands(host.rng, 530, 2)
    channel.pause = True
    await host.send(request(big, ternary))
    await cycles(1200)
    channel.pause = False
    assert await host.receive() == product_response(big, ternary)

    channel.pause = True
    await host.send(request(None, ternary))
    await cycles(300)
    await host.write("CONTROL", CONTROL["RESET"])
    await cycles(50)
    assert await host.read("STATUS") == STATUS["BUSY"] | STATUS["CLEARING"]
    channel.pause = False
    await host.settle()
    await host.check_product()


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def request_longer_than_the_fifo_waits_for_the_engine(dut):
    host = await connect(dut)
    await host.send(request(*random_operands(host.rng, 9, 2)) + [0] * 200)
    assert await host.receive() == [trailer(Refusal.TOO_LONG)]


@cocotb.test(timeout_time=10, timeout_unit="ms")
@cocotb.parametrize((("pace", "step"), [(PACES[0], 1), (PACES[-1], 31)]))
async def soft_reset_at_any_moment(dut, pace, step):
    host = await connect(dut, pace)
    big, ternary = random_operands(host.rng, 70, 2)
    expected = product_response(big, ternary)
    await host.exchange(request(big, ternary))
    for delay in range(1, await host.read("CYCLES"), step):
        await host.send(request(big, ternary))
        await cycles(delay)
        await host.clear()
        written = to_words(host.target[: 8 * len(expected)])
        assert any(written == expected[:end] + [0] * len(expected[end:]) for end in (0, 16, 32))
        assert await host.read("STATUS") == 0
        await host.check_product(5, 2)
    await host.clear()
    assert await host.exchange(request(None, ternary[:5])) == [trailer(Refusal.NO_OPERAND)]


@pytest.mark.parametrize("m", [8, *(pytest.param(m, marks=pytest.mark.long) for m in (10, 64))])
def test_stream(m, tmp_path):
    run_design(__file__, "stream", m, tmp_path)
