"""ML-KEM by kyber-py, and keys that no generator would make."""

import hashlib
import io
from functools import cache

import pytest
from kyber_py import ml_kem

ORACLES = {
    "ML-KEM-512": ml_kem.ML_KEM_512,
    "ML-KEM-768": ml_kem.ML_KEM_768,
    "ML-KEM-1024": ml_kem.ML_KEM_1024,
}
ORACLE = {oracle.k: oracle for oracle in ORACLES.values()}
Q = 3329

each_set = pytest.mark.parametrize("name", ORACLES)


def giving(data):
    return io.BytesIO(data).read


def seeded(label, length):
    return hashlib.shake_128(str(label).encode()).digest(length)


@cache
def case(k, label="case"):
    """ek, dk, m, K and c."""
    ek, dk = ORACLE[k].key_derive(seeded(label, 64))
    m = seeded((label, "m"), 32)
    return ek, dk, m, *ORACLE[k]._encaps_internal(ek, m)


def packed(coefficients):
    number = sum(value << 12 * place for place, value in enumerate(coefficients))
    return number.to_bytes(len(coefficients) * 12 // 8, "little")


def private_bytes(s, public, z=bytes(32)):
    return s + public + hashlib.sha3_256(public).digest() + z
