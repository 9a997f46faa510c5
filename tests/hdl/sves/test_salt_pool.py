import random

import cocotb

from tests.hdl.bench import Bench, join, split
from tests.hdl.harness import run_cocotb


@cocotb.test()
async def gives_salts_in_order_over_their_own_bytes(dut):
    bench = Bench(dut, pop=0, write=0, wipe=0, salt_bytes=14)
    await bench.pulse("rewind", cycles=4)
    words = [random.getrandbits(64) for _ in range(12)]
    for address, word in enumerate(words):
        await bench.pulse("write", write_address=address, write_data=word)
    for size in 14, 32:
        await bench.pulse("rewind", cycles=2, salt_bytes=size)
        for first in 0, 4, 8:
            seen = bench.watch("salt_lanes", "salt_row", "salt_lanes", "salt_data")
            await bench.pulse("pop")
            await bench.tick(7)
            lanes = split(join([1] * size, 1), 8)
            assert seen == [(row, lanes[row], words[first + row]) for row in range(4) if lanes[row]]


def test_salt_pool(tmp_path):
    run_cocotb(__file__, "salt_pool", tmp_path)
