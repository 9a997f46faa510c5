import random

import cocotb

from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb


@cocotb.test()
async def keeps_distinct_unbiased_indices_and_holds_the_last(dut):
    bench = Bench(dut, start=0, draw_valid=0, draw=0, wipe=0, weight=40, n=541, may_finish=0)
    await bench.pulse("reset", cycles=8)
    for n, width in (541, 12), (1499, 13), (1499, 13), (67, 9):
        limit = 2**width // n * n
        draws = [limit, limit - 1, n - 1, 0, 0, n, *(random.getrandbits(width) for _ in range(120))]
        await bench.pulse("start", n=n, draw_limit=limit, may_finish=0)
        seen, done = bench.watch("index_valid", "index", "index_negative"), bench.watch("done")
        await bench.tick(63)
        for draw in draws:
            await bench.pulse("draw_valid", draw=draw)
            await bench.tick()
        distinct = list(dict.fromkeys(draw % n for draw in draws if draw < limit))[:40]
        expected = [(index, i < 20) for i, index in enumerate(distinct)]
        assert (seen, done) == (expected[:-1], [])
        await bench.tick(10, may_finish=1)
        assert (seen, len(done)) == (expected, 1)


def test_index_filter(tmp_path):
    run_cocotb(__file__, "index_filter", tmp_path)
