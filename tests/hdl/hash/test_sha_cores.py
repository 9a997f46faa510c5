"""Both SHA cores, with the modules inside them, against hashlib."""

import hashlib
import random
import struct

import cocotb
import pytest

from pynq_ntru.ntru.sves_packets import SIZES
from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb

FLAGS = ("block_continues", "block_resumes", "block_saves", "block_is_final")
READ_CYCLES = 3


def blocks_of(text):
    data = text + b"\x80" + bytes(-(len(text) + 9) % 64) + struct.pack(">Q", 8 * len(text))
    return list(struct.iter_unpack(">16I", data))


async def compress(bench, block, *, continues=0, resumes=0, saves=0, is_final=0):
    """Offer a block, and be the memory that it is read from."""
    bench.set(block_valid=1, block_continues=continues, block_resumes=resumes)
    bench.set(block_saves=saves, block_is_final=is_final)
    await bench.until(lambda: bench["block_ready"])
    await bench.tick()
    bench.set(block_valid=0, **{name: random.getrandbits(1) for name in FLAGS})
    numbers = [0] * READ_CYCLES
    for _ in range(len(block) + READ_CYCLES):
        assert not bench["block_ready"]
        numbers.append(bench["word_number"])
        await bench.tick(word=block[numbers.pop(0)])


@cocotb.test()
@cocotb.parametrize(rest=[0, 100])
async def chains_saves_and_resumes(dut, rest):
    name = dut._name.removesuffix("_core")
    bench = Bench(dut, block_valid=0, word=0, wipe=0)
    await bench.pulse("reset", cycles=4)
    digests, times = bench.watch("digest_valid", "digest"), bench.watch("digest_valid")

    prefix = random.randbytes(128)
    texts = [prefix + random.randbytes(length) for length in (55, 56, 0)]
    first, second, *_ = blocks_of(prefix)
    await compress(bench, first)
    await compress(bench, second, continues=1)
    for text in texts:
        tail, *spill = blocks_of(text)[2:]
        new = text is texts[0]
        await bench.tick(rest)
        await compress(bench, tail, continues=new, saves=new, resumes=not new, is_final=not spill)
        for block in spill:
            await compress(bench, block, continues=1, is_final=1)
    await compress(bench, *blocks_of(b"abc"), is_final=1)
    await bench.tick(100)

    assert digests == [int(hashlib.new(name, text).hexdigest(), 16) for text in [*texts, b"abc"]]
    if not rest:
        assert times[-1] - times[0] == 4 * SIZES[f"{name.upper()}_BLOCK_CYCLES"]


@pytest.mark.parametrize("core", ["sha1_core", "sha256_core"])
def test_sha_core(core, tmp_path):
    run_cocotb(__file__, core, tmp_path)
