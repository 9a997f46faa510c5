"""NttOverlay's methods, in all nine rings."""

import numpy as np
import pytest
from kyber_py.polynomials.polynomials import PolynomialRing

import pynq_ntru as ntru
from pynq_ntru.ntt.ring import Ring
from tests.ntt.definitions import ROOTS, product, transform

ONES = np.ones(256, int)


@pytest.mark.parametrize(("q", "n"), ROOTS)
def test_against_the_definitions(fpga, q, n):
    rng = np.random.default_rng(q + n)
    for a, b in rng.integers(q, size=(2, n)), rng.choice([0, 1, q - 1], (2, n)):
        a_hat, b_hat, c = transform(a, q), transform(b, q), product(a, b, q)
        for on_fabric, on_processor, operands, expected in (
            (fpga.multiply, Ring.product, (a, b), c),
            (fpga.ntt, Ring.transform, (a,), a_hat),
            (fpga.inverse_ntt, Ring.inverse_transform, (b_hat,), b),
            (fpga.multiply_pointwise, Ring.pointwise_product, (a_hat, b_hat), transform(c, q)),
        ):
            assert on_fabric(*operands, q=q).tolist() == expected.tolist()
            assert on_processor(Ring(n, q), *operands).tolist() == expected.tolist()


def test_3329_is_as_in_fips_203(fpga):
    a, b = np.random.default_rng(203).integers(3329, size=(2, 256)).tolist()
    a_hat, b_hat = (PolynomialRing()(list(each)).to_ntt() for each in (a, b))
    assert fpga.ntt(a, q=3329).tolist() == [each % 3329 for each in a_hat.coeffs]
    pointwise = fpga.multiply_pointwise(a_hat.coeffs, b_hat.coeffs, q=3329)
    assert pointwise.tolist() == [each % 3329 for each in (a_hat * b_hat).coeffs]


@pytest.mark.parametrize(
    "value", [-1, True, 7.0, np.int8(-128), np.float16(2048), np.uint64(2**64 - 1), -(2**63)]
)
def test_any_whole_numbers_are_reduced(fpga, value):
    one = np.eye(1, 256)[0]
    assert fpga.multiply(np.full(256, value), one).tolist() == [int(value) % 12289] * 256


@pytest.mark.parametrize(
    ("a", "b", "q", "text"),
    [
        (ONES, ONES, 7682, "q must be 3329, 7681 or 12289, not 7682"),
        (ONES, ONES, 2048, "q must be from 3329"),
        (ONES[1:], ONES, 3329, "a has 255 coefficients"),
        (ONES, np.ones(2048), 3329, "b has 2048 coefficients"),
        (ONES, np.ones(512), 3329, "differ in length: 256 and 512"),
        (ONES / 2, ONES, 3329, "a must be a flat array of whole numbers"),
        (ONES, ONES * np.nan, 3329, "b must be a flat array of whole numbers"),
        ([ONES], ONES, 3329, "a must be a flat array"),
        ([2**64] * 256, ONES, 3329, "up to 64 bits"),
    ],
)
def test_bad_operands(fpga, a, b, q, text):
    with pytest.raises(ntru.NtruError, match=text):
        fpga.multiply(a, b, q=q)


def test_other_sizes_and_designs_are_refused():
    with pytest.raises(ntru.ArgumentError, match="m must be one of 1, 2, 4"):
        ntru.NttOverlay(m=3)
    with pytest.raises(ntru.UnknownNameError, match="choose from ntt"):
        ntru.NttOverlay("stream")
