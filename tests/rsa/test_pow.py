"""`pow` against Python's."""

import random

import numpy as np
import pytest

import pynq_ntru as ntru
from tests.common import run_python
from tests.rsa.common import EVERY_M, METHODS, loaded, of_size


def awkward_moduli(bits, m):
    """All ones, nearly all zeros, and those whose lowest limb makes the quotients largest."""
    ones = 2**bits - 1
    return {ones, 2 ** (bits - 1) + 1 | 1, ones >> m << m | 1, max(ones - 2, 1)}


@pytest.mark.parametrize("m", EVERY_M)
@pytest.mark.parametrize("method", METHODS)
def test_every_number_of_limbs(method, m):
    fpga, rng = loaded(m), random.Random(method)
    for top in range(m, 2049, m):
        modulus = of_size(rng, top - rng.choice([0, m - 1, rng.randrange(m)]))
        base, exponent = rng.randrange(modulus), rng.getrandbits(9)
        if method != "fixed" or top <= 512 or top % 512 == 0:  # which takes 64 bits at least
            assert fpga.pow(base, exponent, modulus, method) == pow(base, exponent, modulus)


@pytest.mark.parametrize("method", METHODS)
def test_every_shape_of_exponent(method):
    fpga, rng = loaded(), random.Random(method)
    exponents = [*range(18), 65537]
    for bits in (63, 64, 65, 128, 321, 700):
        exponents += [2**bits - 1, 2**bits, 2**bits + 1, rng.getrandbits(bits)]
    for exponent in exponents:
        base, modulus = rng.getrandbits(64), of_size(rng, 64)
        assert fpga.pow(base, exponent, modulus, method) == pow(base, exponent, modulus), exponent


@pytest.mark.parametrize("m", EVERY_M)
@pytest.mark.parametrize("bits", [2, 63, 64, 65, 1024, 2047, 2048])
def test_operands_that_stress_carries(bits, m):
    fpga = loaded(m)
    for modulus in awkward_moduli(bits, m):
        for base in (0, 1, 2, modulus - 1, modulus - 2, modulus, modulus // 2):
            assert fpga.pow(base, 3, modulus, "l2r") == pow(base, 3, modulus)


@pytest.mark.parametrize("method", METHODS)
def test_the_edges_are_as_in_python(method):
    for case in [(0, 0, 7), (5, 0, 1), (5, 3, 1), (-5, 3, 7), (3**9000, 5, 11), (3, 2, 9)]:
        assert loaded().pow(*case, method=method.upper()) == pow(*case)
    assert type(loaded().pow(np.uint64(2**64 - 1), np.int8(3), np.array(7), method)) is int


@pytest.mark.long
@pytest.mark.parametrize("bits", [512, 1024, 1536, 2048])
@pytest.mark.parametrize("method", METHODS)
def test_whole_exponents(method, bits):
    rng = random.Random(bits)
    for modulus in (of_size(rng, bits), 2**bits - 1):
        base, exponent = rng.randrange(modulus), of_size(rng, bits)
        assert loaded().pow(base, exponent, modulus, method) == pow(base, exponent, modulus)


@pytest.mark.long
def test_the_longest_operands():
    longest = 2**65536 - 1
    assert loaded().pow(-longest, longest, 1_000_003) == pow(-longest, longest, 1_000_003)


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ((2, 3, 31337 * 2), "modulus must be odd"),
        ((2, 3, 0), "modulus must be positive"),
        ((2, 3, -31337), "modulus must be positive"),
        ((2, 3, 2**2048 + 1), "modulus must have at most 2,048 bits, not 2,049"),
        ((2, -31337, 7), "exponent must not be negative"),
        ((2, 2**65536, 7), "exponent must have at most 65,536 bits"),
        ((2**65536, 2, 7), "base must have at most 65,536 bits"),
        ((2.0, 3, 7), "base must be a whole number"),
        ((2, True, 7), "exponent must be a whole number"),
        ((2, 3, 7, "ladder"), "choose from fixed, l2r, r2l, sliding"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_operands_are_named_and_not_quoted(arguments, text):
    with pytest.raises(ntru.ArgumentError, match=text) as caught:
        loaded().pow(*arguments)
    assert not any(secret in str(caught.value) for secret in ("31337", "62674"))


def test_other_designs_and_sizes_are_refused():
    with pytest.raises(ntru.UnknownNameError, match="choose from rsa"):
        ntru.RsaOverlay("stream")
    with pytest.raises(ntru.ArgumentError, match="one of 16, 32, 64, not 48"):
        ntru.RsaOverlay(m=48)


def test_listing_the_design_imports_no_more_of_the_family():
    code = (
        "import sys; from pynq_ntru.hardware.designs import DESIGNS; DESIGNS['rsa']\n"
        "print(*(name for name in sys.modules if name.startswith('pynq_ntru.rsa.')))\n"
        "from pynq_ntru.rsa import sign; print('pynq' in sys.modules)"
    )
    assert run_python(code).stdout.split() == ["pynq_ntru.rsa.designs", "False"]
