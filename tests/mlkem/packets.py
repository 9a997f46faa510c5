"""Packets as docs/mlkem.md gives them, made without the driver."""

import hashlib
from functools import cache

import numpy as np

from tests.lattice.ml_kem import ORACLES

LOAD_PUBLIC, LOAD_PRIVATE, GENERATE, ENCAPSULATE, DECAPSULATE = range(5)
ORACLE = {oracle.k: oracle for oracle in ORACLES.values()}


def seeded(label, length):
    return hashlib.shake_128(str(label).encode()).digest(length)


@cache
def case(k, label="case"):
    """By kyber-py: ek, dk, m, K and c."""
    ek, dk = ORACLE[k].key_derive(seeded(label, 64))
    m = seeded((label, "m"), 32)
    return ek, dk, m, *ORACLE[k]._encaps_internal(ek, m)


def header(command, k, records=1):
    return 0x4D4B << 48 | records << 16 | k << 8 | command


def sealed(words):
    total = 0
    for word in [*words, 0]:
        total = (total << 1 | total >> 63) % 2**64 ^ word
    return [*words, total]


def words_of(data):
    return np.frombuffer(data, "<u8").tolist()


def request(command, k, *records):
    return sealed([header(command, k, len(records)), *words_of(b"".join(records))])


def response(*results, refusal=0):
    return [*sealed(words_of(b"".join(results))), 0x4E54 << 48 | refusal]
