"""An overlay that the tests share, seeded keys, and cycles as docs/rsa.md gives them."""

import math
import random
from functools import cache

import pytest
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from cryptography.hazmat.primitives.hashes import SHA256

import pynq_ntru as ntru
from tests.drivers.transfers import before_each_transfer

METHODS = ["fixed", "l2r", "r2l", "sliding"]
EVERY_M = [64, *(pytest.param(m, marks=pytest.mark.long) for m in (16, 32))]
_SMALL_FACTORS = math.factorial(1000)
_last = {}


def loaded(m=64):
    if m not in _last or not (_last[m].is_loaded() and _last[m]._driver.fabric.open):
        _last[m] = ntru.RsaOverlay(m=m)
    return _last[m]


def of_size(rng, bits):
    """An odd number of exactly so many bits."""
    return rng.getrandbits(bits) | 1 << bits - 1 | 1


def _prime(rng, bits, e):
    while True:
        p = of_size(rng, bits) | 1 << bits - 2
        if math.gcd(p, _SMALL_FACTORS) == math.gcd(p - 1, e) == pow(2, p - 1, p) == 1:
            return p


def key_of(p, q, e):
    d = pow(e, -1, math.lcm(p - 1, q - 1))
    public = rsa.RSAPublicNumbers(e, p * q)
    return rsa.RSAPrivateNumbers(
        p, q, d, d % (p - 1), d % (q - 1), pow(q, -1, p), public
    ).private_key()


@cache
def key_for(p_bits, q_bits=None, e=65537, seed=0):
    rng = random.Random(seed)
    return key_of(_prime(rng, p_bits, e), _prime(rng, q_bits or p_bits, e), e)


def openssl_signature(message, key):
    return key.sign(message, padding.PKCS1v15(), SHA256())


def multiply_cycles(limbs):
    return (limbs + 2) * max(limbs, 13) + 7


def requests_of(fpga, call):
    """Each request that `call` sends."""
    seen = []
    with before_each_transfer(fpga, lambda words: seen.append(words.tolist())):
        call()
    return seen
