"""The cycle counts of docs/ntt.md. They are exact, and no coefficient changes them."""

import numpy as np
import pytest

from pynq_ntru.ntt.packets import Operation as Op
from pynq_ntru.ntt.requests import instruction, load, request
from pynq_ntru.ntt.ring import ENGINE_RINGS

# A transform and a product, with the DMA.
CALLS = {
    4: {(256, 3329): (612, 1474), (256, 7681): (652, 1498), (1024, 12289): (2137, 5303)},
    2: {},
    1: {},
}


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
    for (n, q), (transform, product) in CALLS[fpga.m].items():
        for a in np.zeros(n), np.full(n, q - 1), np.random.default_rng(n).integers(q, size=n):
            for method in fpga.ntt, fpga.inverse_ntt:
                method(a, q=q)
                assert fpga.last_cycles == transform
            fpga.multiply(a, a, q=q)
            assert fpga.last_cycles == product
