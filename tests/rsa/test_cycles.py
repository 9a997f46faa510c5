"""What a call shows to someone who can time it, or count its words."""

import random
from functools import partial

import pytest

from pynq_ntru import rsa
from tests.drivers.transfers import transfer_starts
from tests.rsa.common import (
    EVERY_M,
    key_for,
    loaded,
    multiply_cycles,
    of_size,
    openssl_signature,
    requests_of,
)
from tests.rsa.packets import MULTIPLY, operations_in


def outline(call):
    """Its cycles, and each packet's length and kinds of operation."""
    requests = requests_of(loaded(), call)
    return loaded().last_cycles, tuple(tuple(operations_in(words)) for words in requests)


def multiplications(call):
    return sum(code == MULTIPLY for packet in outline(call)[1] for _, code in packet)


def powers(method):
    rng = random.Random(1)
    for exponent in (2**1023, 2**1024 - 1, 2**960, rng.getrandbits(1024)):
        for base, modulus in ((0, 2**64 + 1), (rng.getrandbits(128), of_size(rng, 128))):
            yield partial(loaded().pow, base, exponent, modulus, method)


def test_the_fixed_window_shows_only_sizes():
    (only,) = set(map(outline, powers("fixed")))
    assert len(only[1]) > 1, "so that the cut between packets is tested too"


@pytest.mark.parametrize("method", ["l2r", "r2l", "sliding"])
def test_the_others_leak_the_exponent(method):
    assert len({outline(call)[0] for call in list(powers(method))[::2]}) == 4


def test_a_signature_shows_only_sizes():
    calls = [partial(rsa.sign, bytes(n), key_for(512, seed=n), overlay=loaded()) for n in (0, 1)]
    assert outline(calls[0]) == outline(calls[1])


@pytest.mark.parametrize(
    ("method", "exponent", "count"),
    [
        ("l2r", 65537, 16 + 1),
        ("l2r", 2**100 - 1, 99 + 99),
        ("r2l", 65537, 16 + 2),
        ("sliding", 2**2048 - 1, 32 + 2042 + 341),  # the table, the squarings, the windows
        ("fixed", 2**2047, 30 + 2045 + 409),
        ("fixed", 0, 6 + 63 + 21),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_number_of_multiplications(method, exponent, count):
    leaving_montgomery_form = 1
    call = partial(loaded().pow, 2, exponent, 7, method)
    assert multiplications(call) == count + leaving_montgomery_form


@pytest.mark.parametrize("m", EVERY_M)
def test_no_transfer_lasts_five_milliseconds(m):
    fpga, count = loaded(m), 520_000 // multiply_cycles(2048 // m + 1)
    with transfer_starts(fpga) as starts:
        assert fpga.pow(2, 2**count, 2**2048 - 1, "l2r") == pow(2, 2**count, 2**2048 - 1)
    assert len(starts) == 3
    assert 470_000 < starts[1] - starts[0] < 500_000


@pytest.mark.parametrize(("bits", "cycles"), [(1024, 414_652), (2048, 2_888_671)])
def test_a_whole_exponentiation(bits, cycles):
    base, exponent, modulus = (of_size(random.Random(seed), bits) for seed in range(3))
    assert loaded().pow(base, exponent, modulus) == pow(base, exponent, modulus)
    assert loaded().last_cycles == cycles


def test_a_whole_signature():
    key = key_for(1024)
    assert rsa.sign(b"", key, overlay=loaded()) == openssl_signature(b"", key)
    assert loaded().last_cycles == 847_020
