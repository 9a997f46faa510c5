"""The hasher, and the hash_sequencer inside it, against hashlib."""

import random
from dataclasses import replace

import cocotb

from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb
from tests.ntru.sves.model import Scheme

SHA1 = replace(Scheme.named("EES401EP1"), index_digests=2)
SHA256 = replace(SHA1, hash="sha256")


async def begin(dut):
    bench = Bench(dut, start_indices=0, start_mask=0, refill=0, index_digests=2, sha256=0)
    await bench.pulse("reset", "wipe", cycles=140, text_valid=0, text_ends=0, text_data=0)
    return bench


async def write(bench, start, scheme, length):
    text = random.randbytes(length)
    await bench.pulse(start, sha256=scheme is SHA256)
    await bench.tick()
    for byte in text:
        await bench.pulse("text_valid", text_data=byte)
    await bench.pulse("text_ends")
    return text


@cocotb.test()
async def index_bytes_come_last_first_and_then_on_request(dut):
    bench = await begin(dut)
    for scheme, length in (SHA1, 53), (SHA256, 54), (SHA1, 127), (SHA256, 128):
        text = await write(bench, "start_indices", scheme, length)
        seen, size = bench.watch("index_valid", "byte_data"), scheme.digest_bytes
        await bench.until(lambda: len(seen) == 2 * size)  # noqa: B023
        await bench.tick(180)
        assert len(seen) == 2 * size
        await bench.pulse("refill")
        await bench.tick(260)
        assert bytes(seen) == b"".join(scheme.index_digest(text, i)[::-1] for i in (1, 0, 2))


@cocotb.test()
async def mask_bytes_run_on_until_the_next_start(dut):
    bench = await begin(dut)
    for scheme, length in (SHA256, 55), (SHA1, 56), (SHA256, 64):
        text = await write(bench, "start_mask", scheme, length)
        seen, seeded = bench.watch("mask_valid", "byte_data"), bench.watch("mask_seeded")
        expected = b"".join(scheme.mask_digest(text, i) for i in range(3))[:-5]
        await bench.until(lambda: len(seen) == len(expected))  # noqa: B023
        assert bytes(seen) == expected
        assert len(seeded) == 1


def test_sves_hasher(tmp_path):
    run_cocotb(__file__, "sves_hasher", tmp_path)
