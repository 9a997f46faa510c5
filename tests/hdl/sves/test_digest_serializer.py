import random
from itertools import product

import cocotb

from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb


@cocotb.test()
async def sends_either_way_at_either_pace(dut):
    bench = Bench(dut, load=0, wipe=0)
    await bench.pulse("reset", cycles=4)
    for sha256, backwards, fast in product((0, 1), repeat=3):
        digest, size = random.randbytes(32), 32 if sha256 else 20
        seen, times = bench.watch("byte_valid", "byte_data", "byte_last"), bench.watch("byte_valid")
        bench.set(sha256=sha256, backwards=backwards, fast=fast)
        await bench.pulse("load", digest=int.from_bytes(digest, "big"))
        await bench.tick(70, digest=0)
        order = digest[:size][:: -1 if backwards else 1]
        assert seen == [(byte, i == size - 1) for i, byte in enumerate(order)]
        assert times[-1] - times[0] == (size - 1) * (2 - fast)


def test_digest_serializer(tmp_path):
    run_cocotb(__file__, "digest_serializer", tmp_path)
