"""What is particular to `lite`: packets through registers that never stall the bus."""

import cocotb
import pytest
from cocotb.utils import get_sim_time

from pynq_ntru.ntru.packets import Refusal
from tests.hdl.hosts import ERROR, PACES, connect, cycles, run_design
from tests.hdl.packet_model import product_response, request, trailer
from tests.reference import random_operands

CYCLES_PER_WRITE = 3


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def keeps_up_with_the_fastest_writes(dut):
    host = await connect(dut)
    big, ternary = random_operands(host.rng, 45, 41)
    for words in request(big, ternary), request(None, ternary):
        began = get_sim_time("ns")
        await host.send(words)
        assert (get_sim_time("ns") - began) / 10 <= CYCLES_PER_WRITE * 2 * len(words) + 3
        assert await host.receive() == product_response(big, ternary)
        assert await host.read("ERROR") == 0


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def cycles_do_not_depend_on_the_pace(dut):
    host = await connect(dut)
    counts = set()
    for pace in PACES:
        host.set_pace(pace)
        await host.check_product(22, 9)
        counts.add(await host.read("CYCLES"))
    assert len(counts) == 1


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def word_sent_while_busy_is_dropped_and_reported(dut):
    host = await connect(dut)
    big, ternary = random_operands(host.rng, 40, 20)
    await host.send(request(big, ternary))
    await host.send([0])
    assert await host.receive() == product_response(big, ternary)
    assert await host.read("ERROR") == ERROR["OVERRUN"]
    await host.check_product()


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def high_halves_alone_outrun_the_engine_and_are_reported(dut):
    host = await connect(dut)
    big, ternary = random_operands(host.rng, 40, 40)
    await host.send(request(big, ternary)[:-9], ends=False)
    for write in [cocotb.start_soon(host.write("REQUEST_HIGH", 0)) for _ in range(8)]:
        await write
    assert await host.read("ERROR") == ERROR["OVERRUN"]
    await host.clear()
    await host.check_product()


@cocotb.test(timeout_time=5, timeout_unit="ms")
async def soft_reset_at_any_moment(dut):
    host = await connect(dut)
    big, ternary = random_operands(host.rng, 10, 5)
    words = request(big, ternary)
    moments = [(length, 1) for length in range(1, len(words))]
    moments += [(len(words), delay) for delay in range(1, 60)]
    for length, delay in moments:
        await host.send(words[:length], ends=length == len(words))
        await cycles(delay)
        await host.clear()
        assert await host.read("STATUS") == 0
        await host.check_product(5, 2)
    await host.clear()
    assert await host.exchange(request(None, ternary[:5])) == [trailer(Refusal.NO_OPERAND)]


@pytest.mark.parametrize("m", [4, *(pytest.param(m, marks=pytest.mark.long) for m in (1, 16))])
def test_lite(m, tmp_path):
    run_design(__file__, "lite", m, tmp_path)
