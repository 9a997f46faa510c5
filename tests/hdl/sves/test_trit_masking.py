import random

import cocotb

from tests.hdl.bench import Bench, join, split
from tests.hdl.harness import run_cocotb


@cocotb.test()
async def adds_and_subtracts_in_the_live_lanes(dut):
    bench = Bench(dut)
    await bench.tick()
    for _ in range(100):
        trits, mask = random.choices(range(3), k=4), random.choices(range(3), k=4)
        blinding = random.choices([0, 1000, 2046, 2047], k=4)
        sign, live = random.choice([1, -1]), random.choice([1, 3, 4])
        bench.set(trits=join(trits, 2), mask=join(mask, 2), blinding=join(blinding, 11))
        await bench.tick(subtract=sign < 0, live=2**live - 1)
        masked = [(trits[i] + sign * mask[i]) % 3 * (i < live) for i in range(4)]
        assert split(bench["masked"], 2) == masked
        await bench.tick(trits=0, blinding=0)
        assert split(bench["ciphertext"], 11) == [
            (blinding[i] + masked[i]) % 2048 for i in range(4)
        ]


def test_trit_masking(tmp_path):
    run_cocotb(__file__, "trit_masking", tmp_path)
