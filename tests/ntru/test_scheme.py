"""Every path gives stock libntru's bytes."""

import random

import pytest

import pynq_ntru as ntru
from pynq_ntru.ntru.batches import SOFTWARE, Decryption, Encryption
from tests.common import keys_for, known_answers, stock_decrypt, stock_encrypt
from tests.ntru.forgery import runs_out_of_index_bits
from tests.stock import SeededRng

# With keys_for("EES449EP1") and an empty message, this b runs out of index bits.
REFILL_SALT = bytes.fromhex("000000000000000000000000000156b3")


def test_known_answers(overlay):
    for vector in known_answers():
        keys = ntru.KeyPair(
            public=ntru.PublicKey.from_bytes(vector["public_key"], params=vector["set"]),
            private=ntru.PrivateKey.from_bytes(vector["private_key"]),
        )
        salts = iter([vector["b"]])
        made = ntru.encrypt(
            vector["message"], keys.public, overlay=overlay, rng=lambda _, salts=salts: next(salts)
        )
        assert made == vector["ciphertext"]
        assert ntru.decrypt(made, keys, overlay=overlay) == vector["message"]


def test_both_directions(overlay, params):
    keys, source = keys_for(params.name), random.Random(params.n)
    lengths = [0, params.max_message_bytes, *source.sample(range(params.max_message_bytes), 4)]
    messages = [source.randbytes(length) for length in lengths]
    ours = ntru.encrypt_many(messages, keys.public, overlay=overlay)
    assert [stock_decrypt(ciphertext, keys) for ciphertext in ours] == messages
    theirs = [stock_encrypt(message, keys, source.randbytes) for message in messages]
    assert ntru.decrypt_many(theirs, keys, overlay=overlay) == messages


def test_every_message_length_in_our_own_scheme(params):
    keys, theirs = keys_for(params.name), SeededRng(1)
    messages = [bytes([length]) * length for length in range(params.max_message_bytes + 1)]
    made = Encryption(keys, messages, SeededRng(1)).run(SOFTWARE)
    assert made == [stock_encrypt(message, keys, theirs) for message in messages]
    assert Decryption(keys, made).run(SOFTWARE) == messages


def test_retries_draw_what_libntru_draws(overlay):
    keys, ours, theirs = keys_for("EES449EP1"), SeededRng(2), SeededRng(2)
    messages = [b"retry %d" % number for number in range(40)]
    made = ntru.encrypt_many(messages, keys.public, overlay=overlay, rng=ours)
    assert made == [stock_encrypt(message, keys, theirs) for message in messages]
    assert ours.calls == theirs.calls > len(messages)


def test_index_bits_running_out(overlay):
    keys = keys_for("EES449EP1")
    assert runs_out_of_index_bits(keys.public, b"", REFILL_SALT)
    made = ntru.encrypt(b"", keys.public, overlay=overlay, rng=lambda _: REFILL_SALT)
    assert made == stock_encrypt(b"", keys, lambda _: REFILL_SALT)
    assert ntru.decrypt(made, keys, overlay=overlay) == b""


def test_rng_that_never_passes_the_weight_check(overlay):
    keys = keys_for("EES449EP1")

    def is_rejected(salt):
        salts = iter([salt, REFILL_SALT])
        stock_encrypt(b"", keys, lambda _: next(salts))
        return next(salts, None) is None

    salt = next(filter(is_rejected, (bytes([value]) * 16 for value in range(256))))
    with pytest.raises(ntru.ArgumentError, match="rng is not random"):
        ntru.encrypt(b"", keys.public, overlay=overlay, rng=lambda _: salt)


@pytest.mark.parametrize(
    ("rng", "error", "text"),
    [
        (lambda _: b"short", ntru.ArgumentError, "asked for 14 bytes and gave 5"),
        (lambda n: "x" * n, ntru.ArgumentTypeError, "must be bytes"),
        (lambda _: 1 / 0, ZeroDivisionError, "division"),
        (None, ntru.ArgumentTypeError, "rng must be a function"),
    ],
)
def test_bad_rng(overlay, rng, error, text):
    keys = keys_for()
    with pytest.raises(error, match=text):
        ntru.encrypt(b"x", keys.public, overlay=overlay, rng=rng)
    assert stock_decrypt(ntru.encrypt(b"x", keys.public, overlay=overlay), keys) == b"x"


def test_keys_take_turns(overlay):
    """The two sets of N = 1087 can even share a public key's bytes."""
    shared = keys_for("EES1087EP1").public.to_bytes()
    publics = [
        keys_for().public,
        keys_for(seed=b"other").public,
        *(ntru.PublicKey.from_bytes(shared, name) for name in ("EES1087EP1", "EES1087EP2")),
    ]
    for public in publics * 2:
        made = ntru.encrypt(b"turn", public, overlay=overlay, rng=SeededRng(3))
        assert made == ntru.encrypt(b"turn", public, rng=SeededRng(3))


def test_empty_batches_and_other_byte_types(overlay):
    keys = keys_for()
    assert ntru.encrypt_many([], keys.public, overlay=overlay) == []
    assert ntru.decrypt_many(iter([]), keys, overlay=overlay) == []
    made = ntru.encrypt_many((bytearray(b"a"), memoryview(b"b")), keys.public, overlay=overlay)
    assert made[0] != ntru.encrypt(b"a", keys.public, overlay=overlay)
    assert ntru.decrypt_many(map(bytearray, made), keys, overlay=overlay) == [b"a", b"b"]


@pytest.mark.parametrize(
    ("call", "text"),
    [
        (lambda keys: ntru.encrypt(bytes(87), keys.public), "87 bytes; EES541EP1 takes at most 86"),
        (lambda keys: ntru.encrypt_many([b"", bytes(65536)], keys.public), "message 1 has 65536"),
        (lambda keys: ntru.encrypt("text", keys.public), "encode the text first"),
        (lambda keys: ntru.encrypt(5, keys.public), "must be bytes, not int"),
        (lambda keys: ntru.encrypt_many(b"bytes", keys.public), "a list of messages"),
        (lambda keys: ntru.encrypt(b"", keys.private), "takes a PublicKey"),
        (lambda keys: ntru.encrypt(b"", keys.public, overlay="stream"), "must be an NtruOverlay"),
        (lambda keys: ntru.decrypt(bytes(744), keys.private), "takes a KeyPair"),
    ],
)
def test_bad_arguments(call, text):
    with pytest.raises(ntru.ArgumentError, match=text):
        call(keys_for())
