import random

import cocotb

from tests.hdl.bench import Bench, groups, join
from tests.hdl.harness import run_cocotb
from tests.ntru.sves.model import to_trits


@cocotb.test()
async def decodes_runs_that_end_at_every_offset(dut):
    bench = Bench(dut, trits_valid=0, trits=0, trits_last=0)
    for count in range(40, 44):
        data = random.getrandbits(6 * count).to_bytes(-(-6 * count // 8), "little")
        await bench.pulse("clear", cycles=3)
        seen = bench.watch("byte_valid", "byte_data")
        for i, group in enumerate(groups(to_trits(data, 4 * count), 2)):
            await bench.pulse("trits_valid", trits=group, trits_last=i == count - 1)
        await bench.until(lambda: bench["done"], limit=4)
        assert (bytes(seen), bench["invalid"]) == (data, 0)


@cocotb.test()
async def only_a_pair_of_twos_is_invalid(dut):
    bench = Bench(dut, trits_valid=0, trits_last=0)
    for trits, invalid in ((2, 2, 0, 0), 1), ((0, 2, 2, 0), 0), ((1, 0, 2, 2), 1):
        await bench.pulse("clear", cycles=2)
        await bench.pulse("trits_valid", trits=join(trits, 2))
        await bench.pulse("trits_valid", trits=0)
        assert bench["invalid"] == invalid


def test_trit_decoder(tmp_path):
    run_cocotb(__file__, "trit_decoder", tmp_path)
