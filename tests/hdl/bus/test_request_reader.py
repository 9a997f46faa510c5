import random

import cocotb

from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb
from tests.ntru.sves.packets import checked


async def read(bench, packet, count):
    """Take `count` words of `packet`: those words, and the flags after them."""
    await bench.pulse("restart", cycles=2)
    taken = []
    for i in range(count):
        if i < len(packet):
            await bench.pulse(
                "request_valid", request_data=packet[i], request_last=i == len(packet) - 1
            )
        await bench.until(lambda: bench["word_valid"], limit=2)
        taken.append(bench["word"])
        await bench.pulse("word_taken")
    await bench.tick(2)
    return taken, (bench["finished"], bench["overrun"], bench["sound"])


@cocotb.test()
async def tells_whole_from_short_long_and_damaged(dut):
    bench = Bench(dut, request_valid=0, request_data=0, request_last=0, word_taken=0)
    packet = checked([random.getrandbits(64) for _ in range(5)])
    assert await read(bench, packet, 6) == (packet, (1, 0, 1))
    assert await read(bench, packet, 5) == (packet[:5], (0, 0, 0))
    assert await read(bench, packet[:4], 6) == ([*packet[:4], 0, 0], (1, 1, 0))
    for bit in range(64):
        damaged = packet.copy()
        damaged[bit % 6] ^= 1 << bit
        assert await read(bench, damaged, 6) == (damaged, (1, 0, 0))


def test_request_reader(tmp_path):
    run_cocotb(__file__, "request_reader", tmp_path)
