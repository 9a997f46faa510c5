import random

import cocotb

from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb


@cocotb.test()
async def plays_the_first_weight_terms_without_a_gap(dut):
    bench = Bench(dut, start=0, write=0, wipe=0)
    await bench.pulse("reset", cycles=3)
    terms = random.sample(range(4096), 314)
    for address, term in enumerate(terms):
        await bench.pulse("write", write_address=address, write_term=term)
    for weight in 1, 314:
        seen, times = bench.watch("term_valid", "term"), bench.watch("term_valid")
        await bench.pulse("start", weight=weight)
        await bench.tick(weight + 8)
        assert sorted(seen) == sorted(terms[:weight])
        assert times[-1] - times[0] == weight - 1


def test_private_key_store(tmp_path):
    run_cocotb(__file__, "private_key_store", tmp_path)
