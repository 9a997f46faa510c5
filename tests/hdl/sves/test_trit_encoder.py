import random

import cocotb

from tests.hdl.bench import Bench, groups, read_store
from tests.hdl.harness import run_cocotb
from tests.ntru.sves.model import to_trits


@cocotb.test()
async def encodes_with_and_without_gaps(dut):
    bench = Bench(dut, step=0, stored_byte=0)
    await bench.pulse("clear", cycles=3)
    store = random.randbytes(512)
    cocotb.start_soon(read_store(bench, store))
    await bench.tick(4)
    steps, outputs = [random.random() < 0.7 for _ in range(200)], []
    for step in [*steps, 0, 0, 0]:
        await bench.tick(step=step)
        outputs.append(bench["trits"] if len(outputs) >= 3 else None)
    seen = [trits for trits, step in zip(outputs[3:], steps, strict=True) if step]
    assert seen == groups(to_trits(store, 4 * sum(steps)), 2)


def test_trit_encoder(tmp_path):
    run_cocotb(__file__, "trit_encoder", tmp_path)
