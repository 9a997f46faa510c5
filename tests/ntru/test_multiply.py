"""Products and cycle counts through the whole stack."""

import numpy as np
import pytest

import pynq_ntru as ntru
from tests.common import DESIGNS, keys_for, loaded
from tests.reference import cyclic_product, edge_operands, random_operands
from tests.stock import SeededRng

OTHER_RINGS = {443: 286, 509: 254, 677: 254, 743: 494}  # ntru-pke and NTRU-HPS: N and weight
STREAM_UNITS = [1, 8, 64, 127, 128]


@pytest.mark.parametrize(
    ("design", "m"),
    [
        *((name, None) for name in (*DESIGNS, "stream-hls")),
        *(("stream", m) for m in (1, 127)),
        *(pytest.param("stream-hls", m, marks=pytest.mark.long) for m in (1, 3, 64, 127)),
    ],
)
def test_against_numpy(design, m):
    fpga, rng = loaded(design, m), np.random.default_rng(1)
    cases = [random_operands(rng, n, weight) for n, weight in OTHER_RINGS.items()]
    cases += [random_operands(rng, n, rng.integers(n + 1)) for n in rng.integers(2, 300, 30)]
    cases += [case for n in (2, 3, 7, 129, 1535, 1536) for case in edge_operands(rng, n)]
    for big, ternary in cases:
        np.testing.assert_array_equal(fpga.multiply(big, ternary), cyclic_product(big, ternary))


@pytest.mark.parametrize("q", [4096, 8192])
@pytest.mark.parametrize("design", ["lite", "stream", "stream-hls"])
def test_the_larger_moduli(design, q):
    fpga, rng, keys = loaded(design), np.random.default_rng(q), keys_for()
    for n in (2, 7, 701, 821, 1536):
        big, ternary = rng.integers(-q, q, n), rng.integers(-1, 2, n)
        expected = sum(sign * np.roll(big, index) for index, sign in enumerate(ternary)) % q
        np.testing.assert_array_equal(fpga.multiply(big, ternary, q=q), expected)
        assert ntru.decrypt(ntru.encrypt(b"2048", keys.public, overlay=fpga), keys) == b"2048"
    assert list(fpga.multiply([q - 1, 1], [1, -1], q=np.int32(q))) == [q - 2, 2]


@pytest.mark.parametrize(
    ("design", "q", "text"),
    [
        ("stream", 3329, "stream takes q = 2048 or 4096 or 8192, not 3329"),
        ("stream", 16384, "from 2048 to 8192"),
        ("stream", 2048.0, "whole number"),
        ("sves", 4096, "sves takes q = 2048, not 4096"),
    ],
)
def test_a_modulus_that_the_design_lacks(design, q, text):
    with pytest.raises(ntru.ArgumentError, match=text):
        loaded(design).multiply([1, 2], [1, 0], q=q)


def test_operands_as_people_make_them():
    fpga, ternary = loaded("stream"), np.zeros(3)
    ternary[1] = -1
    assert list(fpga.multiply((-1, 2048, 2049), ternary)) == [2047, 1, 0]
    assert list(fpga.multiply([4095, 0, 0], [1, 0, 0])) == [2047, 0, 0]
    assert list(fpga.multiply([4095, 0, 0], [1, 0, 0], q=4096)) == [4095, 0, 0]
    assert list(fpga.multiply(np.array([1, 2, 3], "u1"), [True, False, False])) == [1, 2, 3]


@pytest.mark.parametrize(
    ("big", "ternary", "text"),
    [
        ([1], [1], "from 2 to 1536"),
        ([0] * 1537, [0] * 1537, "from 2 to 1536"),
        ([1, 2], [1, 0, 0], "differ in length"),
        ([1, 2], [2, 0], "only -1, 0 and 1"),
        ([1.5, 2], [1, 0], "whole numbers"),
        ([np.inf, 2], [1, 0], "whole numbers"),
        ([[1, 2], [3, 4]], [1, 0], "flat array"),
        ("12", [1, 0], "flat array"),
        (None, None, "flat array"),
    ],
)
def test_bad_operands(big, ternary, text):
    with pytest.raises(ntru.ArgumentError, match=text):
        loaded("stream").multiply(big, ternary)


def attempt_cycles(fpga, keys, seed):
    """The cycles of an encryption that needed one attempt."""
    for offset in range(100):
        rng = SeededRng(100 * seed + offset)
        ntru.encrypt(b"x" * seed, keys.public, overlay=fpga, rng=rng)
        if rng.calls == 1:
            return fpga.last_cycles
    raise AssertionError("every encryption needed a second attempt")


@pytest.mark.parametrize("m", STREAM_UNITS)
def test_stream_cycles_meet_the_target(m):
    fpga = loaded("stream", m)
    for params in ntru.PARAMETER_SETS.values():
        keys, floor = keys_for(params.name), -(-params.n // m) * params.weight
        attempt_cycles(fpga, keys, 0)
        assert floor < attempt_cycles(fpga, keys, 1) <= floor + params.weight + m + 100


@pytest.mark.parametrize("design", ["lite", "stream"])
def test_key_stays_loaded_and_cycles_ignore_the_data(design):
    fpga, keys = loaded(design), keys_for(seed=b"stays")
    with_load, without = attempt_cycles(fpga, keys, 0), attempt_cycles(fpga, keys, 1)
    assert with_load > without
    ntru.decrypt(ntru.encrypt(b"", keys.public), keys, overlay=fpga)
    assert fpga.last_cycles == with_load + without, "both products come from the fabric"
    fpga.multiply([1, 2], [1, 0])
    assert attempt_cycles(fpga, keys_for.__wrapped__(seed=b"stays"), 2) == without
    assert attempt_cycles(fpga, keys_for(seed=b"other"), 3) == with_load
