"""The cycle counts of docs/ntt.md. They are exact, and no coefficient changes them."""

import re

import numpy as np
import pytest

from pynq_ntru.ntt.packets import Operation as Op
from pynq_ntru.ntt.requests import instruction, load, request
from pynq_ntru.ntt.ring import ENGINE_RINGS
from tests.common import ROOT


def documented_calls(m):
    """By n and q: a transform and a product, with the DMA."""
    rows = re.findall(r"(?m)^(?:\| [\d,]+ ){8}\|$", (ROOT / "docs/ntt.md").read_text())
    numbers = ([int(cell) for cell in re.findall(r"\d+", row.replace(",", ""))] for row in rows)
    return {(n, q): cycles[m.bit_length() - 1 :: 3] for n, q, *cycles in numbers}


def test_the_longest_transform_meets_its_target():
    assert documented_calls(4)[1024, 12289][0] <= 2200


@pytest.mark.parametrize("ring", ENGINE_RINGS, ids=str)
def test_each_instruction(fpga, ring):
    n, q, m = ring.n, ring.q, fpga.m

    def cycles(program, response_words=0):
        with fpga.call() as driver:
            driver.exchange(request(n, q, program), response_words + 1, 100_000)
        return fpga.last_cycles

    stages = n.bit_length() - 1 - (q == 3329)
    transform = stages * n // (2 * m) + (8 * (stages - 1) if (n, m) == (256, 4) else 0) + 23
    product = (5 * n // (2 * m) if q == 3329 else n // m) + 23
    expected = {Op.FORWARD: transform, Op.INVERSE: transform}
    expected |= {Op.ADD: n // m + 23, Op.SUBTRACT: n // m + 23}
    expected |= {Op.MULTIPLY: product, Op.MULTIPLY_ADD: product}

    words = load(0, range(n))
    assert cycles(words * 3) - cycles(words * 2) == n // m + 25
    for operation, count in expected.items():
        assert cycles([operation] * 3) - cycles([operation] * 2) == count
    for operation, count in (Op.PACK, n + 20), (Op.COMPRESS, n + 45):
        words = [instruction(operation, b=4)] * 4
        assert cycles(words * 2, n // 2) - cycles(words, n // 4) == 4 * count


def test_whole_calls_whatever_the_coefficients(fpga):
    calls = documented_calls(fpga.m)
    assert len(calls) == 4
    for (n, q), (transform, product) in calls.items():
        for a in np.zeros(n), np.full(n, q - 1), np.random.default_rng(n).integers(q, size=n):
            for method in fpga.ntt, fpga.inverse_ntt:
                method(a, q=q)
                assert fpga.last_cycles == transform
            fpga.multiply(a, a, q=q)
            assert fpga.last_cycles == product
