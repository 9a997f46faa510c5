import random

import cocotb
from cocotb.triggers import ReadOnly

from tests.hdl.bench import Bench, join, split
from tests.hdl.harness import run_cocotb


@cocotb.test()
async def takes_just_the_words_it_needs_under_stalls(dut):
    bench = Bench(dut, start=0, word_valid=0, word=0, group_ready=0, last_group=1)
    await bench.pulse("reset", cycles=3)
    for count in range(2, 20):
        words, taken, seen = [random.getrandbits(64) for _ in range(20)], 0, []
        await bench.pulse("start", last_group=count - 1, word_valid=0)
        for _ in range(4 * count + 20):
            ready = random.random() < 0.7
            bench.set(word_valid=random.random() < 0.7, word=words[taken], group_ready=ready)
            await ReadOnly()
            taken += bench["word_taken"]
            if ready and bench["group_valid"]:
                seen.append((bench["group"], bench["group_last"]))
            await bench.tick()
        expected = split(join(words, 64), 44, count)
        assert seen == [(group, i == count - 1) for i, group in enumerate(expected)]
        assert taken == -(-44 * count // 64)


def test_coefficient_unpacker(tmp_path):
    run_cocotb(__file__, "coefficient_unpacker", tmp_path)
