"""What no driver can show: the engine under back-pressure, with no reset, and after a wipe."""

import random

import cocotb
import pytest

from pynq_ntru.hardware.designs import verilog_sources
from pynq_ntru.rsa.designs import RSA
from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb
from tests.hdl.test_lint import run
from tests.hdl.test_wipe import differences, state_of
from tests.rsa.packets import load, multiply, numbers, product, request, store

TRAILER, NO_OPERAND, BAD_CHECKSUM = 0x4E54 << 48, 2, 18


async def started(dut):
    bench = Bench(dut, request_valid=0, request_data=0, request_last=0, response_ready=0, wipe=0)
    await bench.pulse("reset", cycles=8)
    return bench


async def send(bench, words, pace=1.0):
    for at, word in enumerate(words, 1):
        while random.random() > pace:
            await bench.tick()
        await bench.until(lambda: bench["request_ready"])
        await bench.pulse("request_valid", request_data=word, request_last=at == len(words))
    bench.set(request_data=0, request_last=0)


async def exchange(bench, words, pace=1.0):
    """The response before its trailer, and the trailer's code."""
    await send(bench, words, pace)
    response, last = [], False
    while not last:
        await bench.until(lambda: bench["response_valid"])
        response.append(bench["response_data"])
        last = bench["response_last"]
        await bench.pulse("response_ready")
        while random.random() > pace:
            await bench.tick()
    return response[:-1], response[-1] - TRAILER


async def check_product(bench, pace=1.0):
    m, limbs = bench["M"], 3
    values = [random.getrandbits(m * limbs) for _ in range(3)]
    loads = [load(at, value, limbs, m) for at, value in enumerate(values)]
    words, code = await exchange(
        bench, request(limbs, *loads, multiply(0, 0, 1, 2), store(0)), pace
    )
    assert (numbers(words, limbs, m), code) == ([product(*values, limbs, m)], 0)


@cocotb.test()
async def a_refusal_empties_the_registers_and_needs_no_reset(dut):
    bench = await started(dut)
    refusals = bench.watch("refused")
    await check_product(bench, pace=0.3)
    assert (await exchange(bench, request(3, store(1))))[1] == 0
    assert (await exchange(bench, [request(3)[0], 0]))[1] == BAD_CHECKSUM
    assert await exchange(bench, request(3, store(1))) == ([0], NO_OPERAND)
    await check_product(bench)
    assert len(refusals) == 2


async def use_fresh_secrets(bench):
    """In registers that are secret too, and long enough to reach a second bank."""
    m, limbs, registers = bench["M"], 24, random.sample(range(48), 4)
    loads = [load(at, random.getrandbits(m * limbs), limbs, m) for at in registers[1:]]
    await send(bench, request(limbs, *loads, store(registers[1]), multiply(*registers)))
    await bench.tick(120)


@cocotb.test()
async def a_wipe_in_mid_multiplication_leaves_nothing(dut):
    bench, before, after = await started(dut), [], []
    for _ in range(2):
        await use_fresh_secrets(bench)
        before.append(state_of(dut))
        await bench.pulse("wipe", cycles=RSA.wipe_cycles, reset=1)
        await bench.pulse("reset", cycles=8)
        after.append(state_of(dut))

    changed = differences(*before)
    for part in ("banks[1]", "partial_sum", "tile", "resolver", "held_a", "queue"):
        assert any(part in path for path in changed), part
    assert differences(*after) == []
    assert set("".join(value for path, value in after[1].items() if ".memory[" in path)) == {"0"}
    await check_product(bench)


@pytest.mark.parametrize("m", [16, pytest.param(64, marks=pytest.mark.long)])
def test_rsa_engine(m, tmp_path):
    run_cocotb(__file__, "rsa_engine", tmp_path, {"M": m})


def test_another_m_is_refused_by_name():
    command = ["iverilog", "-tnull", "-s", RSA.module, f"-P{RSA.module}.M=128"]
    result = run(command, verilog_sources(RSA.module))
    assert result.returncode != 0
    assert "M_must_be_16_32_or_64" in result.stdout
