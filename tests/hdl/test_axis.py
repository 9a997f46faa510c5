"""The bare stream core, driven as Xilinx's AXI DMA drives it.

That engine sends without gaps, marks a ragged end with TKEEP, holds TREADY low until its receive
channel is armed, and finishes a transfer only on TLAST.
"""

import cocotb

from pynq_ntru.ntru.packets import Refusal
from tests.hdl.hosts import CONTROL, PACES, STATUS, connect, cycles, run_design
from tests.hdl.packet_model import (
    PacketModel,
    damaged_request,
    product_response,
    request,
    to_bytes,
    trailer,
)
from tests.reference import random_operands


@cocotb.test(timeout_time=2, timeout_unit="ms")
@cocotb.parametrize(pace=PACES)
async def packets_back_to_back(dut, pace):
    host, model = await connect(dut, pace), PacketModel()
    requests = [damaged_request(host.rng) for _ in range(50)]
    for words in requests:
        await host.send(words)
    for words in requests:
        assert await host.receive() == model.answer(words)
    await cycles(50)
    assert host.sink.empty()
    assert not await host.read("STATUS") & STATUS["BUSY"]


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def receive_channel_armed_after_the_request_is_sent(dut):
    host = await connect(dut)
    big, ternary = random_operands(host.rng, 300, 5)
    host.sink.pause = True
    await host.send(request(big, ternary))
    await host.source.wait()
    await cycles(1000)
    assert await host.read("STATUS") == STATUS["BUSY"]
    host.sink.pause = False
    assert await host.receive() == product_response(big, ternary)


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def ragged_end_is_refused(dut):
    host = await connect(dut)
    big, ternary = random_operands(host.rng, 9, 5)
    for words in request(big), request(big, ternary):
        for missing in 1, 4, 7:
            await host.source.send(to_bytes(words)[:-missing])
            assert await host.receive() == [trailer(Refusal.PARTIAL_WORD)]
            await host.check_product()


@cocotb.test(timeout_time=1, timeout_unit="ms")
@cocotb.parametrize(armed=[True, False])
async def soft_reset_keeps_requests_and_responses_in_step(dut, armed):
    host = await connect(dut)
    big, ternary = random_operands(host.rng, 14, 5)
    requests = [[0], [0], request(big, ternary), [0], [0], [0]]
    expected = product_response(big, ternary)
    for delay in range(1, 90 if armed else 40):
        host.sink.pause = not armed
        for words in requests:
            await host.send(words)
        await cycles(delay)
        await host.write("CONTROL", CONTROL["RESET"])
        await cycles(20)
        host.sink.pause = False
        for _ in requests:
            *product, last = await host.receive()
            assert product == expected[: len(product)]
            assert last in (0, trailer(Refusal.BAD_HEADER)) or [*product, last] == expected
        await host.check_product(5, 2)


def test_axis(tmp_path):
    run_design(__file__, "axis", 4, tmp_path)
