from dataclasses import replace
from itertools import islice

import cocotb

from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb
from tests.ntru.sves.model import Scheme


@cocotb.test()
async def slices_and_refills_at_every_width(dut):
    bench = Bench(dut, byte_valid=0, byte_data=0, byte_last=0, digests=2)
    for width in range(9, 14):
        scheme = replace(Scheme.named("EES449EP1"), draw_bits=width, index_digests=2)
        await bench.pulse("clear", cycles=3, draw_bits=width)
        draws, refills = bench.watch("draw_valid", "draw"), bench.watch("refill")
        for number, counter in enumerate((1, 0, 2, 3, 4)):
            for i, byte in enumerate(scheme.index_digest(b"seed", counter)[::-1]):
                await bench.pulse("byte_valid", byte_data=byte, byte_last=i == 19)
                await bench.tick()
            await bench.tick(20)
            assert len(refills) == number
        assert draws == [draw for draw, _ in islice(scheme.draws(b"seed"), 5 * 160 // width)]


def test_draw_slicer(tmp_path):
    run_cocotb(__file__, "draw_slicer", tmp_path)
