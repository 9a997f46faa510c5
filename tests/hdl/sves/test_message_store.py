import random

import cocotb

from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb


@cocotb.test()
async def writes_lanes_and_reads_bytes_and_words(dut):
    bench = Bench(dut, write_lanes=0, write_row=0, write_data=0, read_address=0)
    await bench.pulse("wipe", cycles=66)
    image = bytearray(512)
    for _ in range(100):
        row, lanes, data = random.randrange(64), random.getrandbits(8), random.randbytes(8)
        await bench.tick(
            write_row=row, write_lanes=lanes, write_data=int.from_bytes(data, "little")
        )
        for lane in range(8):
            if lanes >> lane & 1:
                image[8 * row + lane] = data[lane]
        address = 8 * row + random.randrange(8)
        await bench.tick(2, write_lanes=0, read_address=address)
        assert bench["read_word"].to_bytes(8, "little") == image[8 * row : 8 * row + 8]
        await bench.tick()
        assert bench["read_byte"] == image[address]


def test_message_store(tmp_path):
    run_cocotb(__file__, "message_store", tmp_path)
