import itertools
import random

import cocotb

from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb

LATENCY = 12


@cocotb.test()
@cocotb.parametrize((("code", "q"), list(enumerate([3329, 7681, 12289]))))
async def any_two_14_bit_numbers(dut, code, q):
    edges = [0, 1, 4095, 4096, q - 1, q, 0x2AAA, 0x3FFF]
    pairs = [*itertools.product(edges, edges)]
    pairs += [(random.getrandbits(14), random.getrandbits(14)) for _ in range(500)]
    bench, products = Bench(dut, modulus=code, a=0, b=0), []
    await bench.tick(LATENCY + 1)
    for a, b in pairs + [(0, 0)] * (LATENCY - 1):
        await bench.tick(a=a, b=b)
        products.append(bench["product"])
    assert products[LATENCY - 1 :] == [a * b % q for a, b in pairs]


def test_modular_multiplier(tmp_path):
    run_cocotb(__file__, "modular_multiplier", tmp_path)
