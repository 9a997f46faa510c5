"""Commands, each with what it takes from SDI and RDI, and the answer that stock libntru implies."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from tests.common import flip, stock_decrypt, stock_encrypt
from tests.hdl.pqc import words
from tests.hdl.pqc.words import ACTKEY, CIPHERTEXT, DEC, ENC, KEY, LDKEY, PLAINTEXT, WIPE, Cause


class Case(NamedTuple):
    pdi: Sequence[int]
    answer: Sequence[int]
    sdi: Sequence[int] = ()
    rdi: Sequence[int] = ()


def refused(cause, pdi, **others):
    return Case(pdi, words.failure(cause), **others)


def wipe():
    return Case(words.command(WIPE), [words.SUCCESS])


def load_public(keys):
    return Case(words.public_key(keys), [words.SUCCESS])


def load_pair(keys):
    return Case(words.public_key(keys, ACTKEY), [words.SUCCESS], words.private_key(keys))


def stock_attempts(keys, message, first_salts=()):
    """libntru's ciphertext, and every salt that it drew."""
    drawn = []

    def rng(size):
        planned = first_salts[len(drawn) :]
        drawn.append(planned[0] if planned else random.randbytes(size))
        return drawn[-1]

    return stock_encrypt(message, keys, rng), drawn


def find_salt(keys, message, passes):
    """One with which the weight check passes, or fails."""
    salts = (random.randbytes(keys.params.salt_bytes) for _ in range(10_000))
    return next(s for s in salts if (len(stock_attempts(keys, message, [s])[1]) == 1) == passes)


def encrypt(keys, message, first_salts=()):
    ciphertext, drawn = stock_attempts(keys, message, first_salts)
    assert len(drawn) >= len(first_salts)
    answer = words.result(CIPHERTEXT, ciphertext)
    return Case(words.encrypt(message), answer, rdi=words.salts(*drawn))


def decrypt(keys, message):
    ciphertext, _ = stock_attempts(keys, message)
    assert stock_decrypt(ciphertext, keys) == message
    return Case(words.decrypt(ciphertext), words.result(PLAINTEXT, message))


def decrypt_damaged(keys, message):
    ciphertext = flip(stock_attempts(keys, message)[0], random.randrange(11 * keys.params.n))
    assert stock_decrypt(ciphertext, keys) is None
    return refused(Cause.BAD_CIPHERTEXT, words.decrypt(ciphertext))


def without_keys():
    return [
        refused(Cause.NO_KEY, words.encrypt(b"no key")),
        refused(Cause.NO_KEY, words.decrypt(b"none")),
    ]


def bad_instructions():
    unknown = sorted(set(range(16)) - {ENC, DEC, LDKEY, ACTKEY, WIPE})
    commands = [words.command(opcode, KEY, random.randbytes(opcode)) for opcode in unknown]
    commands += [[0], words.command(WIPE, oid=1), words.command(DEC, CIPHERTEXT, oid=1 << 23)]
    commands += [[words.encrypt(b"")[0] | 1 << bit] for bit in range(32, 60)]
    return [refused(Cause.BAD_INSTRUCTION, command) for command in commands]


def bad_headers(params):
    """For a core that holds a pair of this set, and still does afterwards."""
    size, longest = params.ciphertext_bytes, params.max_message_bytes
    commands = [words.encrypt(bytes(length)) for length in (longest + 1, 256)]
    commands += [words.decrypt(bytes(length)) for length in (0, size - 1, size + 1)]
    commands += [words.command(ENC, PLAINTEXT ^ 1 << bit, b"text") for bit in range(16)]
    commands += [words.command(DEC, PLAINTEXT, bytes(size)), words.command(WIPE, KEY)]
    commands += [words.command(WIPE, data=b"x")]
    return [refused(Cause.BAD_HEADER, command) for command in commands]


def bad_public_keys(keys):
    """None of them takes anything from SDI."""
    oid, h = words.oid_of(keys.params), keys.public.to_bytes()[4:]
    return [
        refused(Cause.BAD_INSTRUCTION, words.command(LDKEY, KEY, h, oid | 1 << 24)),
        refused(Cause.UNKNOWN_SET, words.command(LDKEY, KEY, oid=0)),
        refused(Cause.UNKNOWN_SET, words.command(ACTKEY, KEY, h, oid | 1 << 23)),
        refused(Cause.BAD_HEADER, words.command(LDKEY, KEY, h[:-1], oid)),
        refused(Cause.BAD_HEADER, words.command(ACTKEY, KEY, h + b"\0", oid)),
        refused(Cause.BAD_HEADER, words.command(ACTKEY, CIPHERTEXT, h, oid)),
    ]


def bad_private_keys(keys):
    instruction, segment, length, *places = words.private_key(keys)
    packets = [
        [instruction, segment, length, *places[:-1], keys.params.n],
        [instruction, segment, length, places[0] | 1 << 15, *places[1:]],
        [instruction | 1, segment, length, *places],
        [instruction, PLAINTEXT, length, *places],
        [instruction, segment, length - 1, *places],
        [instruction, segment, length + 2, *places, 0],
        [instruction, segment, 0],
    ]
    public = words.public_key(keys, ACTKEY)
    return [refused(Cause.BAD_PRIVATE_KEY, public, sdi=packet) for packet in packets]
