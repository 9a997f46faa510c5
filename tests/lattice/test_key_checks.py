"""The input checks of FIPS 203, sections 7.2 and 7.3, which the older schemes' keys get too."""

import random

import pytest

from pynq_ntru import kem
from pynq_ntru.errors import InvalidKeyError
from tests.common import flip
from tests.lattice.schemes import SETS, hash_of, modulus_of


@pytest.fixture(params=SETS)
def keys(request):
    return kem.generate_keypair(request.param, rng=random.Random(1).randbytes)


def parts_of(keys):
    """s, and the public key."""
    public = keys.public.to_bytes()
    return keys.private.to_bytes()[: -len(public) - 64], public


def private_key(keys, s, public):
    name = keys.params.name
    return kem.PrivateKey.from_bytes(s + public + hash_of(name, public) + bytes(32), name)


def edited(vector, q, value):
    """With `value` as its first coefficient, and then as its last."""
    bits, number = q.bit_length(), int.from_bytes(vector, "little")
    for at in (0, 8 * len(vector) - bits):
        yield (number & ~((1 << bits) - 1 << at) | value << at).to_bytes(len(vector), "little")


def test_a_public_coefficient_must_be_below_q(keys):
    name, (s, public) = keys.params.name, parts_of(keys)
    q, t, seed = modulus_of(name), public[:-32], public[-32:]
    if name.endswith("R1"):  # its t is compressed, so any bytes are a key
        assert kem.PublicKey.from_bytes(b"\xff" * len(public), name).params == keys.params
        return
    for largest in edited(t, q, q - 1):
        assert kem.PublicKey.from_bytes(largest + seed, name).to_bytes() == largest + seed
    for bad in (*edited(t, q, q), *edited(t, q, (1 << q.bit_length()) - 1)):
        with pytest.raises(InvalidKeyError, match="modulus check: a public coefficient"):
            kem.PublicKey.from_bytes(bad + seed, name)
        with pytest.raises(InvalidKeyError, match="modulus check: a public coefficient"):
            private_key(keys, s, bad + seed)


def test_a_secret_coefficient_must_be_below_q(keys):
    q, (s, public) = modulus_of(keys.params.name), parts_of(keys)
    for largest in edited(s, q, q - 1):
        assert private_key(keys, largest, public).to_bytes().startswith(largest)
    for bad in edited(s, q, q):
        with pytest.raises(InvalidKeyError, match="modulus check: a secret coefficient"):
            private_key(keys, bad, public)


@pytest.mark.parametrize("from_end", [33, 64, 65, 500])
def test_a_private_key_must_hold_its_public_keys_hash(keys, from_end):
    private = keys.private.to_bytes()
    with pytest.raises(InvalidKeyError, match="hash check"):
        kem.PrivateKey.from_bytes(flip(private, 8 * (len(private) - from_end)), keys.params)
