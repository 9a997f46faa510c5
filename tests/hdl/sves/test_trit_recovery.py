import random

import cocotb

from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb


@cocotb.test()
async def centres_and_reduces_every_value(dut):
    bench, expected, seen = Bench(dut), [], []
    await bench.tick(4, ciphertext=0, product=0)
    for opened in [*range(2048), 0, 0, 0]:
        product = random.randrange(2048)
        ciphertext = (opened - 3 * product) % 2048
        await bench.tick(ciphertext=ciphertext, product=product)
        trit = (opened - 2048 if opened > 1024 else opened) % 3
        expected.append((trit, (ciphertext - trit) % 2048))
        seen.append((bench["trit"], bench["blinding"]))
    assert seen[3:] == expected[:-3]


def test_trit_recovery(tmp_path):
    run_cocotb(__file__, "trit_recovery", tmp_path)
