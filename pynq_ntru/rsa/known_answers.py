"""Checks of a loaded `rsa` design against Python's `pow`. Some run on gates, so all are short."""

import random
from typing import Any

from ..errors import OverlayError
from .packets import MAX_BITS
from .powers import METHODS, CrtKey, power, private_power

SIZES = (512, 1024, 1536, MAX_BITS)
_WIDEST_WINDOW_BITS = 384  # an exponent long enough to fill the table of powers


def _check(fabric: Any, base: int, exponent: int, modulus: int, method: str) -> None:
    if power(fabric, base, exponent, modulus, METHODS[method]) != pow(base, exponent, modulus):
        raise OverlayError(
            f"a power by a modulus of {modulus.bit_length()} bits is wrong, by the method {method}"
        )


def _check_random(fabric: Any, bits: int, exponent_bits: int, method: str) -> None:
    draw = random.Random(f"{bits} {method}").getrandbits
    exponent = draw(exponent_bits) | 1 << exponent_bits - 1
    _check(fabric, draw(bits), exponent, draw(bits) | 1 << bits - 1 | 1, method)


def check_briefly(fabric: Any) -> None:
    """A few multiplications, on more than one limb."""
    _check_random(fabric, 128, 3, "l2r")


def check_size(fabric: Any, bits: int, exponent_bits: int = 64) -> None:
    """Each method on one size of modulus."""
    for method in reversed(METHODS):  # the last one's cycles are reported
        _check_random(fabric, bits, exponent_bits, method)


def check_carries(fabric: Any) -> None:
    """The longest operands, with carries that run from end to end."""
    for modulus in ((1 << MAX_BITS) - 1, (1 << MAX_BITS - 1) + 1):
        _check(fabric, modulus - 2, 3, modulus, "l2r")
    _check_random(fabric, MAX_BITS, 4, "r2l")


def check_table(fabric: Any) -> None:
    """Every register that a fixed window uses."""
    _check_random(fabric, fabric.units, _WIDEST_WINDOW_BITS, "fixed")


def check_crt(fabric: Any) -> None:
    """A blinded private power, with two Mersenne primes."""
    p, q, e = (1 << 61) - 1, (1 << 31) - 1, 17
    key = CrtKey(p * q, e, p, q, pow(e, -1, p - 1), pow(e, -1, q - 1), pow(q, -1, p))
    x, r = map(random.Random(e).randrange, (key.n, key.n))
    if pow(private_power(fabric, x, key, r), e, key.n) != x:
        raise OverlayError("a private power by the CRT is wrong")


def check_thoroughly(fabric: Any) -> str:
    """All of the above, on the smallest operands that reach each part of the engine."""
    check_size(fabric, 128, 24)
    for check in (check_carries, check_table, check_crt):
        check(fabric)
    return (
        f"powers by {len(METHODS)} methods against Python's pow, with moduli of up to "
        f"{MAX_BITS:,} bits, and a blinded private power by the CRT"
    )
