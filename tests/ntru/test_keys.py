"""Keys are libntru's, and nothing unsound reaches it."""

import copy
import dataclasses
import pickle
import struct

import pytest

import pynq_ntru as ntru
from tests import stock
from tests.common import flip, keys_for, known_answers

PUBLIC, PRIVATE = keys_for().public.to_bytes(), keys_for().private.to_bytes()


def with_field(data, offset, value):
    return data[:offset] + struct.pack(">H", value) + data[offset + 2 :]


def with_first_index(value):
    indices = int.from_bytes(PRIVATE[9:], "little") & ~1023 | value
    return PRIVATE[:9] + indices.to_bytes(len(PRIVATE) - 9, "little")


def test_seeded_keys_are_the_known_answers():
    for vector in known_answers():
        keys = ntru.generate_keypair(vector["set"], seed=vector["seed"])
        assert keys.public.to_bytes() == vector["public_key"]
        assert keys.private.to_bytes() == vector["private_key"]


@pytest.mark.parametrize("length", [1, 17, 65535])
def test_seeds_of_any_length(length):
    keys = ntru.generate_keypair("EES401EP1", seed=b"s" * length)
    exports = keys.public.to_bytes(), keys.private.to_bytes()
    assert exports == stock.generate("EES401EP1", b"s" * length)


@pytest.mark.parametrize("seed", [b"", bytes(65536), "text", 7])
def test_bad_seed(seed):
    with pytest.raises(ntru.ArgumentError, match="seed"):
        ntru.generate_keypair("EES401EP1", seed=seed)


def test_unseeded_keys_differ():
    assert ntru.generate_keypair("EES401EP1") != ntru.generate_keypair("EES401EP1")


def test_exports_name_their_set(params):
    keys = keys_for(params.name)
    assert ntru.PrivateKey.from_bytes(keys.private.to_bytes()) == keys.private
    assert ntru.PublicKey.from_bytes(keys.public.to_bytes(), params) == keys.public
    if params.n == 1087:
        with pytest.raises(ntru.InvalidKeyError, match="EES1087EP1 or EES1087EP2"):
            ntru.PublicKey.from_bytes(keys.public.to_bytes())
    else:
        assert ntru.PublicKey.from_bytes(keys.public.to_bytes()).params == params


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"", "too short"),
        (PUBLIC[:-1], "has 747 bytes; it should have 748"),
        (PUBLIC + b"\0", "has 749 bytes"),
        (with_field(PUBLIC, 0, 65535), "match no parameter set"),
        (with_field(PUBLIC, 0, 1499), "should have 2066"),
        (with_field(PUBLIC, 2, 0), "match no parameter set"),
        (flip(PUBLIC, 8 * len(PUBLIC) - 1), "unused last bits"),
        (flip(PUBLIC, 100), "no private key can belong"),
        (PUBLIC[:4] + bytes(744), "no private key can belong"),
        (PRIVATE, "this is a private key"),
    ],
    ids=range(10),
)
def test_unsound_public_key(data, text):
    with pytest.raises(ntru.InvalidKeyError, match=text):
        ntru.PublicKey.from_bytes(data)


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (PRIVATE[:5], "too short"),
        (PRIVATE[:-1], "should have 132"),
        (with_field(PRIVATE, 0, 2000), "match no parameter set"),
        (with_field(PRIVATE, 2, 0), "match no parameter set"),
        (flip(PRIVATE, 34), "header"),  # the product-form flag
        (with_field(PRIVATE, 5, 60000), "header"),
        (with_field(with_field(PRIVATE, 5, 50), 7, 48), "header"),
        (with_first_index(541), "out of range"),
        (with_first_index(int.from_bytes(PRIVATE[9:], "little") >> 10 & 1023), "repeated"),
        (flip(PRIVATE, 8 * len(PRIVATE) - 1), "unused last bits"),
        (PUBLIC, "this is a public key"),
    ],
    ids=range(11),
)
def test_unsound_private_key(data, text):
    with pytest.raises(ntru.InvalidKeyError, match=text):
        ntru.PrivateKey.from_bytes(data)


def test_key_with_another_sets_parameters():
    with pytest.raises(ntru.InvalidKeyError, match="for EES541EP1, not for EES1499EP1"):
        ntru.PublicKey.from_bytes(PUBLIC, params="EES1499EP1")
    with pytest.raises(ntru.InvalidKeyError, match="for EES1087EP1, not for EES1087EP2"):
        ntru.PrivateKey.from_bytes(keys_for("EES1087EP1").private.to_bytes(), "EES1087EP2")


def test_made_up_parameters_never_reach_c():
    made_up = dataclasses.replace(keys_for().params, n=60000, max_message_bytes=9999)
    with pytest.raises(ntru.ArgumentError, match="not libntru's EES541EP1, whose n is 541"):
        ntru.PublicKey.from_bytes(PUBLIC, made_up)
    with pytest.raises(ntru.ArgumentError, match="whose d is 49"):
        ntru.generate_keypair(dataclasses.replace(keys_for().params, d=30))
    assert ntru.generate_keypair(dataclasses.replace(keys_for().params)).params.d == 49


def test_halves_that_do_not_match():
    keys = keys_for()
    with pytest.raises(ntru.InvalidKeyError, match="do not belong together"):
        ntru.KeyPair(public=keys_for(seed=b"other").public, private=keys.private)
    with pytest.raises(ntru.InvalidKeyError, match="private key for EES401EP1"):
        ntru.KeyPair(public=keys.public, private=keys_for("EES401EP1").private)
    with pytest.raises(ntru.ArgumentTypeError, match="not PrivateKey and PublicKey"):
        ntru.KeyPair(keys.private, keys.public)


def test_repr_depends_on_no_secret():
    assert repr(keys_for().private) == str(keys_for().private) == "<PrivateKey EES541EP1>"
    assert repr(keys_for()).endswith("private=<PrivateKey EES541EP1>)")


def test_keys_copy_and_pickle_after_use():
    keys = keys_for()
    ciphertext = ntru.encrypt(b"copy", keys.public)
    for twin in (keys, copy.deepcopy(keys), pickle.loads(pickle.dumps(keys))):
        assert {twin} == {keys}
        assert ntru.decrypt(ciphertext, twin) == b"copy"
