"""`rsa.sign` against OpenSSL."""

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey, RSAPrivateNumbers

import pynq_ntru as ntru
from pynq_ntru import rsa
from tests.common import loaded as loaded_ntru
from tests.rsa.common import EVERY_M, key_for, key_of, loaded, openssl_signature, requests_of
from tests.rsa.packets import LOAD, operations_in, request, store


@pytest.mark.parametrize(
    ("p_bits", "q_bits", "e"),
    [
        (512, 513, 3),
        (320, 705, 2**32 + 1),
        (705, 320, 17),
        *((bits, bits, 65537) for bits in (1536, 2048)),
    ],
)
def test_signatures_equal_openssls(p_bits, q_bits, e):
    key, message = key_for(p_bits, q_bits, e), b"attack at dawn" * p_bits
    assert key.key_size == p_bits + q_bits
    assert rsa.sign(message, key, overlay=loaded()) == openssl_signature(message, key)
    assert rsa.sign(bytearray(message), key) == openssl_signature(message, key)


@pytest.mark.parametrize("m", EVERY_M)
def test_a_signature_keeps_its_leading_zero(m):
    key = key_for(512)
    message = next(bytes(n) for n in range(9999) if openssl_signature(bytes(n), key)[0] == 0)
    assert rsa.sign(message, key, overlay=loaded(m)) == openssl_signature(message, key)


def loads_of(call):
    """The numbers that it loads, but for those that depend on the key alone."""
    return [
        tuple(words[at + 1 : at + 1 + (words[0] >> 16 & 0xFF)])
        for words in requests_of(loaded(), call)
        for at, code in operations_in(words)
        if code == LOAD and words[at] >> 8 in (1, 36)
    ]


def test_the_fabric_never_sees_a_message_twice_alike():
    first, second = (loads_of(lambda: rsa.sign(b"", key_for(512), overlay=loaded())) for _ in "12")
    assert len({*first, *second}) == 8


def test_the_fabric_is_wiped_afterwards():
    fpga, modulus_register = loaded(), 33
    fpga.pow(2, 3, 2**511 + 1, "l2r")
    assert len(fpga.ntru.exchange(request(9, store(modulus_register)), 10, 0)) == 10
    rsa.sign(b"", key_for(512), overlay=fpga)
    with pytest.raises(ntru.OverlayError, match="NO_OPERAND"):
        fpga.ntru.exchange(request(9, store(modulus_register)), 10, 0)


class Tampered:
    """A sound key that hands out other numbers."""

    def __init__(self, key, **changes):
        numbers = key.private_numbers()
        names = ("p", "q", "d", "dmp1", "dmq1", "iqmp", "public_numbers")
        changed = RSAPrivateNumbers(*(changes.get(name, getattr(numbers, name)) for name in names))
        self.key_size, self.public_key = changes.get("key_size", key.key_size), key.public_key
        self.private_numbers = lambda: changed


RSAPrivateKey.register(Tampered)


@pytest.mark.parametrize(
    ("changes", "kind", "text"),
    [
        ({"p": 2**2048 + 1}, ntru.InvalidKeyError, "at most 2,048 bits, not 2,049"),
        ({"q": 7}, ntru.InvalidKeyError, "more than two primes"),
        ({"dmp1": 0}, ntru.InvalidKeyError, "damaged"),
        ({"dmq1": 2**600}, ntru.InvalidKeyError, "damaged"),
        ({"key_size": 488}, ntru.InvalidKeyError, "488 bits is too short"),
        ({"iqmp": 5}, ntru.OverlayError, "did not verify.*or the key is damaged"),
    ],
)
def test_a_key_that_cannot_be_used(changes, kind, text):
    with pytest.raises(kind, match=text):
        rsa.sign(b"", Tampered(key_for(512), **changes), overlay=loaded())


@pytest.mark.long
def test_software_takes_a_key_that_the_fabric_does_not():
    key = key_of(2**2203 - 1, 2**2281 - 1, 65537)
    assert rsa.sign(b"", key) == openssl_signature(b"", key)
    with pytest.raises(ntru.InvalidKeyError, match="not 2,281"):
        rsa.sign(b"", key, overlay=loaded())


def test_wrong_kinds_of_argument():
    key = key_for(512)
    for other in (key.public_key(), ec.generate_private_key(ec.SECP256R1()), b"-----BEGIN"):
        with pytest.raises(ntru.ArgumentTypeError, match="key must be of type RSAPrivateKey"):
            rsa.sign(b"", other)
    with pytest.raises(ntru.ArgumentTypeError, match="encode the text first"):
        rsa.sign("text", key)
    with pytest.raises(ntru.ArgumentTypeError, match="overlay must be of type RsaOverlay"):
        rsa.sign(b"", key, overlay=loaded_ntru("stream"))
