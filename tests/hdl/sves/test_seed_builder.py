import random

import cocotb
from cocotb.triggers import Timer

from pynq_ntru.ntru.sves_packets import SIZES
from tests.hdl.bench import Bench, read_store
from tests.hdl.harness import run_cocotb


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def joins_the_four_parts_and_drops_an_overlong_message(dut):
    bench = Bench(dut, start=0, stored_byte=0)
    await bench.pulse("reset", cycles=3)
    store = bytearray(random.randbytes(512))
    cocotb.start_soon(read_store(bench, store))
    for size, longest, length in (14, 60, 0), (14, 60, 1), (14, 60, 61), (32, 247, 247):
        store[size] = length
        await bench.pulse("start", salt_bytes=size, max_message=longest)
        seen = bytearray()
        while not bench["seed_ends"]:
            await bench.tick()
            await Timer(1, "ns")
            seen += bytes([bench["stored_byte"]] * bench["seed_valid"])
        oid, prefix = store[SIZES["OID_ADDRESS"] :][:3], store[SIZES["PREFIX_ADDRESS"] :][:size]
        message = store[size + 1 :][: length if length <= longest else 0]
        assert seen == oid + message + store[:size] + prefix


def test_seed_builder(tmp_path):
    run_cocotb(__file__, "seed_builder", tmp_path)
