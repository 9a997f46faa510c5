"""The engine alone, under Icarus, where a register that was never set stays unknown."""

import cocotb
import numpy as np
import pytest

from pynq_ntru.hardware.designs import design_verilog
from pynq_ntru.ntt.designs import DESIGNS
from pynq_ntru.ntt.packets import Operation, Refusal
from pynq_ntru.ntt.requests import instruction, load, request, sealed
from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb
from tests.hdl.sves.test_sves_engine import exchange
from tests.hdl.test_wipe import differences, state_of
from tests.ntt.definitions import packed, transform

TRAILER = 0x4E54 << 48
STORE = instruction(Operation.STORE, a=30)


async def power_up(dut):
    bench = Bench(dut, wipe=0, request_valid=0, request_data=0, request_last=0, response_ready=0)
    await bench.pulse("reset", cycles=16)
    await bench.tick(4)
    return bench


@cocotb.test()
async def works_from_power_up_and_a_wipe_leaves_nothing(dut):
    bench, before, after = await power_up(dut), [], []
    for seed in 1, 2:
        secret = np.random.default_rng(seed).integers(3329, size=256)
        program = [*load(0, secret), instruction(Operation.FORWARD, 30), STORE]
        program.append(instruction(Operation.PACK, b=12))
        expected = packed(transform(secret, 3329), 16) + packed(secret, 12)
        assert await exchange(bench, request(256, 3329, program)) == [*sealed(expected), TRAILER]

        # Leave a load half done, and its words in every stage.
        for word in request(256, 3329, load(5, secret))[:30]:
            await bench.until(lambda: bench["request_ready"])
            await bench.pulse("request_valid", request_data=word, request_last=0)
        before.append(state_of(dut))
        await bench.pulse("wipe", cycles=8192 // int(dut.M.value), reset=1, request_data=0)
        await bench.pulse("reset", cycles=8)
        await bench.tick(4)
        after.append(state_of(dut))

    assert len(differences(*before)) > 1500
    assert differences(*after) == [], " ".join(differences(*after))
    words = [value for path, value in after[-1].items() if ".memory[" in path]
    assert len(words) > 3 * 8192
    assert set("".join(words)) == {"0"}


@cocotb.test()
async def a_refusal_empties_the_slots_with_no_reset(dut):
    bench = await power_up(dut)
    words = request(256, 7681, load(30, range(256)))
    assert await exchange(bench, [*words[:-1], words[-1] ^ 1]) == [0, TRAILER | 18]
    assert await exchange(bench, request(256, 7681, [STORE])) == [0, TRAILER | Refusal.EMPTY_SLOT]


@pytest.mark.parametrize("m", [4, 1])
@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_ntt_engine(design, m, tmp_path):
    run_cocotb(__file__, "ntt_engine", tmp_path, {"M": m}, sources=design_verilog(design, m))
