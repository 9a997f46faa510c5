"""The words of docs/pqc-api.md, written apart from the RTL."""

from enum import IntEnum

from pynq_ntru.ntru.libntru.parameter_sets import native_params
from tests import stock

ENC, DEC, LDKEY, ACTKEY, WIPE = 0b0010, 0b0011, 0b0100, 0b0111, 0b1010
PLAINTEXT, CIPHERTEXT, KEY = 0x4700, 0x5700, 0xC700
SUCCESS = 0b1110 << 60


class Cause(IntEnum):
    BAD_INSTRUCTION = 1
    UNKNOWN_SET = 2
    NO_KEY = 3
    BAD_HEADER = 4
    BAD_PRIVATE_KEY = 5
    BAD_CIPHERTEXT = 6
    NO_GOOD_SALT = 7
    FAULT = 8


def words_of(data, size=8, filler=b"\xff"):
    """The core must ignore what fills an input's last word, so by default that is not zero."""
    data += filler * (-len(data) % size)
    return [int.from_bytes(data[i : i + size], "little") for i in range(0, len(data), size)]


def oid_of(params):
    return int.from_bytes(bytes(native_params(params).oid), "big")


def command(opcode, segment=0, data=b"", oid=0):
    return [opcode << 60 | oid << 32 | segment << 16 | len(data), *words_of(data)]


def public_key(keys, opcode=LDKEY):
    return command(opcode, KEY, keys.public.to_bytes()[4:], oid_of(keys.params))


def private_key(keys):
    _, t = stock.polynomials(keys.params, keys.public.to_bytes(), keys.private.to_bytes())
    places = [place for sign in (1, -1) for place, value in enumerate(t) if value == sign]
    return [LDKEY << 12, KEY, 2 * len(places), *places]


def encrypt(message):
    return command(ENC, PLAINTEXT, message)


def decrypt(ciphertext):
    return command(DEC, CIPHERTEXT, ciphertext)


def salts(*drawn):
    return [word for salt in drawn for word in words_of(salt, 4)]


def result(segment, data):
    return [segment << 16 | len(data), *words_of(data, filler=b"\0"), SUCCESS]


def failure(cause):
    return [0b1111 << 60 | cause]
