"""The pipelines of arithmetic against FIPS 203's formulas: on every input, where they are few."""

import random
from fractions import Fraction

import cocotb
import pytest

from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb

Q = 3329
WIDTHS = (1, 4, 5, 10, 11)


async def stream(bench, cycles, name, values, output):
    """What `output` shows `cycles` after each of the values."""
    seen = []
    await bench.tick()
    for value in [*values, *[0] * (cycles - 1)]:
        await bench.tick(**{name: value})
        seen.append(getattr(bench.dut, output).value)
    return [int(value) for value in seen[cycles - 1 :]]


def rounded(numerator, denominator):
    return int(Fraction(numerator, denominator) + Fraction(1, 2))


@cocotb.test()
async def mlkem_compressor(dut):
    bench = Bench(dut)
    for d in WIDTHS:
        bench.set(whole=0, half_place=0x800 >> d)
        fields = await stream(bench, 3, "coefficient", range(Q), "field")
        assert [f >> 12 - d for f in fields] == [rounded(x << d, Q) % 2**d for x in range(Q)]


@cocotb.test()
async def mlkem_decompressor(dut):
    bench = Bench(dut, noise=0, eta_3=0, whole=0)
    for d in WIDTHS:
        found = await stream(bench, 3, "field", range(0, 4096, 4096 >> d), "coefficient")
        assert found == [rounded(Q * y, 2**d) for y in range(2**d)]
    for eta in (2, 3):
        bench.set(noise=1, eta_3=eta == 3)
        found = await stream(bench, 3, "field", range(0, 4096, 4096 >> 2 * eta), "coefficient")
        halves = [divmod(bits, 2**eta) for bits in range(4**eta)]
        assert found == [(x.bit_count() - y.bit_count()) % Q for y, x in halves]


@cocotb.test()
async def mlkem_scaler(dut):
    found = await stream(Bench(dut), 2, "value", range(Q), "quotient")
    assert found == [x * pow(128, -1, Q) % Q for x in range(Q)]


@cocotb.test()
async def mlkem_reducer(dut):
    values = [0, 2**25 - 1, *(random.randrange(2**25) for _ in range(2000))]
    values += [Q * random.randrange(1, 2**25 // Q) - less for less in (0, 1) for _ in range(500)]
    assert await stream(Bench(dut), 5, "value", values, "residue") == [x % Q for x in values]


@pytest.mark.long
@pytest.mark.parametrize("part", ["compressor", "decompressor", "scaler", "reducer"])
def test_arithmetic(part, tmp_path):
    parameters = {"WIDTH": 25} if part == "reducer" else {}
    run_cocotb(__file__, f"mlkem_{part}", tmp_path, parameters, only=f"mlkem_{part}$")
