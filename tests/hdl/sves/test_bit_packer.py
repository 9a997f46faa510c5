import random

import cocotb

from tests.hdl.bench import Bench, join, split
from tests.hdl.harness import run_cocotb


@cocotb.test()
async def packs_runs_that_end_at_every_offset(dut):
    bench = Bench(dut, in_valid=0, in_data=0, in_last=0)
    await bench.pulse("reset", cycles=3)
    for count in range(1, 19):
        words = [random.getrandbits(44) for _ in range(count)]
        seen = bench.watch("out_valid", "out_data")
        for i, word in enumerate(words):
            await bench.tick(random.randrange(2))
            await bench.pulse("in_valid", in_data=word, in_last=i == count - 1)
        await bench.until(lambda: bench["done"], limit=3)
        assert seen == split(join(words, 44), 64, -(-44 * count // 64))


def test_bit_packer(tmp_path):
    run_cocotb(__file__, "bit_packer", tmp_path)
