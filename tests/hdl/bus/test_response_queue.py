"""The queue, and the wide_ram inside it."""

import random

import cocotb

from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb
from tests.ntru.sves.packets import packed_words, response


@cocotb.test()
async def holds_the_longest_record_whenever_it_has_room(dut):
    bench = Bench(dut, push=0, push_data=0, close=0, wipe=0, response_ready=0)
    await bench.pulse("reset", cycles=4)
    for refusal in 0, 17:
        words, seen = [], []
        while bench["room"]:
            words.append(random.getrandbits(64))
            await bench.pulse("push", push_data=words[-1])
        for _ in range(packed_words(1535) + 1):
            words.append(random.getrandbits(64))
            await bench.pulse("push", push_data=words[-1])
        await bench.tick()
        await bench.pulse("close", refusal=refusal)
        for _ in range(3 * len(words)):
            ready = random.random() < 0.8
            if ready and bench["response_valid"]:
                seen.append((bench["response_data"], bench["response_last"]))
            await bench.tick(response_ready=ready)
        bench.set(response_ready=0)
        assert seen == [(w, i == len(words) + 1) for i, w in enumerate(response(words, refusal))]


def test_response_queue(tmp_path):
    run_cocotb(__file__, "response_queue", tmp_path)
