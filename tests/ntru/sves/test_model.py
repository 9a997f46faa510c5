"""The model that other tests lean on agrees with stock libntru."""

import ctypes
import random
from dataclasses import replace

import pytest

from pynq_ntru.native import ffi
from pynq_ntru.ntru.libntru.parameter_sets import native_params
from tests import stock
from tests.common import keys_for, stock_encrypt
from tests.ntru.sves.model import Scheme, public_polynomial


def test_encryption(params):
    scheme, keys, rng = Scheme.named(params), keys_for(params.name), stock.SeededRng(1)
    balanced = False
    while not balanced:
        ciphertext, balanced = scheme.attempt(
            public_polynomial(keys), b"model", rng(params.salt_bytes)
        )
    assert ciphertext == stock_encrypt(b"model", keys, stock.SeededRng(1))


@pytest.mark.parametrize("name", ["EES401EP1", "EES449EP1", "EES541EP1", "EES887EP1", "EES1499EP1"])
def test_many_refills(name):
    """No real set refills twice, so libntru is given a copy of one that starts with one digest."""
    starved = ffi.new("struct ntru_params *", native_params(name)[0])
    starved.min_calls_r = 1
    scheme, seed = replace(Scheme.named(name), index_digests=1), random.Random(1).randbytes(40)

    out = (ctypes.c_uint16 * 4096)()
    address = ctypes.c_void_p(int(ffi.cast("uintptr_t", starved)))
    stock._lib.ntru_gen_blind_poly(seed, len(seed), address, out)
    ones, minus_ones = out[stock.PLUS :][: scheme.d], out[stock.MINUS :][: scheme.d]
    assert scheme.indices(seed)[0] == minus_ones + ones
