import random

import cocotb

from tests.hdl.bench import Bench, groups
from tests.hdl.harness import run_cocotb
from tests.ntru.sves.model import byte_trits


@cocotb.test()
async def converts_every_byte_and_stops_at_the_last_group(dut):
    bench = Bench(dut, byte_valid=0, byte_data=0)
    for last in 3, 4, 302:
        data = random.sample(range(256), 256)[: 2 * last + 20]
        await bench.pulse("clear", cycles=2, last_group=last)
        seen = bench.watch("group_valid", "group", "group_last")
        for byte in data:
            await bench.pulse("byte_valid", byte_data=byte)
            await bench.tick()
        await bench.tick(4)
        expected = groups(byte_trits(data), 2)[: last + 1]
        assert seen == [(group, i == last) for i, group in enumerate(expected)]


def test_mask_generator(tmp_path):
    run_cocotb(__file__, "mask_generator", tmp_path)
