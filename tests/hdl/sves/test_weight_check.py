import random
from itertools import permutations

import cocotb

from tests.hdl.bench import Bench, groups
from tests.hdl.harness import run_cocotb


@cocotb.test()
async def one_trit_too_few_of_any_value_fails(dut):
    bench = Bench(dut, trits_valid=0, trits=0, n=41, min_trits=10)
    for counts in [*permutations((10, 11, 20)), *permutations((9, 12, 20))]:
        trits = random.sample(range(3), counts=counts, k=41)
        await bench.pulse("clear", cycles=2)
        for group in groups(trits, 2):
            await bench.pulse("trits_valid", trits=group)
            await bench.tick(random.randrange(2))
        await bench.tick(3)
        assert bench["passed"] == (min(counts) >= 10), counts


def test_weight_check(tmp_path):
    run_cocotb(__file__, "weight_check", tmp_path)
