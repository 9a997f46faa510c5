"""The engine on Icarus, which shows unknown values: a slow bus on both sides, and the wipe."""

import random

import cocotb
import pytest

from pynq_ntru.mlkem.designs import MLKEM
from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb
from tests.hdl.test_wipe import differences, state_of
from tests.lattice.ml_kem import ORACLE, case, seeded
from tests.mlkem import packets
from tests.mlkem.packets import request, response

RING_CYCLES = 64  # after which the delays' pointers repeat


async def clear(bench, cycles=0):
    await bench.tick(cycles, reset=1, wipe=cycles > 0, request_valid=0, request_data=0)
    await bench.tick(9, wipe=0)
    await bench.tick(9, reset=0)


async def begin(dut):
    bench = Bench(dut, response_ready=1, request_last=0)
    await clear(bench, MLKEM.wipe_cycles)
    return bench


async def exchange(bench, words, *, idle=0.0, give_up_after=50_000):
    words, answer, end = list(words), [], bench.cycle + give_up_after
    while bench.cycle < end:
        offers, accepts = bool(words) and random.random() >= idle, random.random() >= idle
        bench.set(request_valid=offers, response_ready=accepts, request_last=len(words) == 1)
        bench.set(request_data=words[0] if offers else 0)
        if offers and bench["request_ready"]:
            words.pop(0)
        if accepts and bench["response_valid"]:
            answer.append(bench["response_data"])
            if bench["response_last"]:
                end = bench.cycle
        await bench.tick()
    return answer


@cocotb.test()
async def a_slow_bus_loses_nothing(dut):
    bench = await begin(dut)
    seeds = [seeded(i, 64) for i in range(2)]
    keys = [ORACLE[2].key_derive(seed)[1] for seed in seeds]
    assert await exchange(bench, request(packets.GENERATE, 2, *seeds), idle=0.93) == response(*keys)
    _, dk, _, secret, c = case(2)
    assert await exchange(bench, request(packets.LOAD_PRIVATE, 2, dk), idle=0.8) == response()
    assert await exchange(bench, request(packets.DECAPSULATE, 2, c), idle=0.8) == response(secret)


@cocotb.test()
async def a_wipe_leaves_nothing_of_the_secrets(dut):
    """Two runs differ in all but rho, so they take the same cycles. Each is cut short."""
    bench = await begin(dut)
    before, after = [], []
    for run in range(2):
        await bench.tick(-bench.cycle % RING_CYCLES)
        ek, dk, _, _, c = case(2, run)
        dk = dk.replace(ek[-32:], bytes(32))
        assert await exchange(bench, request(packets.LOAD_PRIVATE, 2, dk)) == response()
        await exchange(bench, request(packets.DECAPSULATE, 2, c, c), give_up_after=6100)
        before.append(state_of(dut))
        await clear(bench, MLKEM.wipe_cycles)
        after.append(state_of(dut))

    held = "".join(differences(*before))
    for secret in ("sponge.state", "keys.", "store.", "sums.", "queue.", "butterfly.", "packer."):
        assert secret in held
    assert differences(*after) == []
    words = [value for path, value in after[-1].items() if ".memory[" in path]
    assert set("".join(words)) == {"0"}
    assert await exchange(bench, request(packets.DECAPSULATE, 2, c)) == response(refusal=16)


@pytest.mark.long
@pytest.mark.parametrize("name", ["slow_bus", "wipe"])
def test_mlkem_engine(name, tmp_path):
    run_cocotb(__file__, "mlkem_engine", tmp_path, only=name)
