"""Both SHA cores, with sha_chain and sha256_constants inside them, against hashlib."""

import hashlib
import random
import struct

import cocotb
import pytest

from pynq_ntru.hardware.sves_packets import SIZES
from tests.hdl.harness import run_cocotb
from tests.hdl.sves.bench import Bench


def blocks_of(text):
    data = text + b"\x80" + bytes(-(len(text) + 9) % 64) + struct.pack(">Q", 8 * len(text))
    return list(struct.iter_unpack(">16I", data))


async def compress(bench, block, *, from_result=0, from_saved=0, save=0):
    await bench.pulse("start", from_result=from_result, from_saved=from_saved, save=save)
    await bench.tick(2)
    for word in block:
        await bench.tick(word=word)
    await bench.until(lambda: bench["ready"])
    await bench.tick()


@cocotb.test()
async def chains_saves_and_resumes_back_to_back(dut):
    name = dut._name.removesuffix("_core")
    bench = Bench(dut, start=0, word=0, wipe=0)
    await bench.pulse("reset", cycles=4)
    digests, times = bench.watch("done", "digest"), bench.watch("done")

    prefix = random.randbytes(128)
    texts = [prefix + random.randbytes(length) for length in (55, 56, 0)]
    first, second, *_ = blocks_of(prefix)
    await compress(bench, first)
    await compress(bench, second, from_result=1)
    for text in texts:
        tail, *spill = blocks_of(text)[2:]
        new = text is texts[0]
        await compress(bench, tail, from_result=new, save=new, from_saved=not new)
        for block in spill:
            await compress(bench, block, from_result=1)
    await compress(bench, *blocks_of(b"abc"))
    await bench.tick(8)

    expected = [int(hashlib.new(name, text).hexdigest(), 16) for text in [*texts, b"abc"]]
    assert [digests[i] for i in (2, 4, 5, 6)] == expected
    assert times[-1] - times[0] == 6 * SIZES[f"{name.upper()}_BLOCK_CYCLES"]


@pytest.mark.parametrize("core", ["sha1_core", "sha256_core"])
def test_sha_core(core, tmp_path):
    run_cocotb(__file__, core, tmp_path)
