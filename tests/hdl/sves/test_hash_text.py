import random
import struct

import cocotb

from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb


@cocotb.test()
async def pads_every_length_around_a_block_boundary(dut):
    bench = Bench(dut, clear=1, byte_valid=0, byte_data=0, address=0)
    await bench.pulse("wipe", cycles=132)
    for counted, length in [(length % 3 != 0, length) for length in range(66, 51, -1)] + [(1, 54)]:
        text, counter = random.randbytes(length), random.randbytes(2)
        await bench.pulse("clear", counted=counted, counter=int.from_bytes(counter, "big"))
        for byte in text:
            await bench.pulse("byte_valid", byte_data=byte)
        await bench.tick(2)

        text += counter * counted
        data = text + b"\x80" + bytes(-(len(text) + 9) % 64) + struct.pack(">Q", 8 * len(text))
        assert bench["final_block"] == len(data) // 64 - 1
        words = []
        for address in range(len(data) // 4 + 2):
            await bench.tick(address=address, padded=(address - 1) // 16 == len(data) // 64 - 1)
            words.append(bench["word"])
        assert struct.pack(f">{len(data) // 4}I", *words[2:]) == data


def test_hash_text(tmp_path):
    run_cocotb(__file__, "hash_text", tmp_path)
