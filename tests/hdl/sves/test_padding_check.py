import cocotb

from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb


@cocotb.test()
async def wants_a_possible_length_and_then_zeros(dut):
    bench = Bench(dut, byte_valid=0, salt_bytes=2, max_message=3)
    for block, bad in (
        ([9, 9, 0, 0, 0, 0, 0], 0),
        ([9, 9, 0, 1, 0, 0, 0], 1),
        ([0, 0, 3, 7, 7, 7, 0], 0),
        ([0, 0, 3, 7, 7, 7, 128], 1),
        ([9, 9, 4, 0, 0, 0, 0], 1),
        ([9, 9, 1, 0, 0, 0, 2], 1),
    ):
        await bench.pulse("clear", cycles=2)
        for byte in block:
            await bench.pulse("byte_valid", byte_data=byte)
        assert bench["bad"] == bad, block


def test_padding_check(tmp_path):
    run_cocotb(__file__, "padding_check", tmp_path)
