"""What the specifications say of each set, for tests to hold the C to."""

import hashlib

# The bytes of a public key, a private key and a ciphertext, and the claimed category.
SETS = {
    "Kyber512-R1": (736, 1632, 800, 1),
    "Kyber768-R1": (1088, 2400, 1152, 3),
    "Kyber1024-R1": (1440, 3168, 1504, 5),
    "Kyber512-R2": (800, 1632, 736, 1),
    "Kyber768-R2": (1184, 2400, 1088, 3),
    "Kyber1024-R2": (1568, 3168, 1568, 5),
    "NewHope512": (928, 1888, 1120, 1),
    "NewHope1024": (1824, 3680, 2208, 5),
    "ML-KEM-512": (800, 1632, 768, 1),
    "ML-KEM-768": (1184, 2400, 1088, 3),
    "ML-KEM-1024": (1568, 3168, 1568, 5),
}


def modulus_of(name):
    return 12289 if name.startswith("NewHope") else 7681 if name.endswith("R1") else 3329


def hash_of(name, data):
    if name.startswith("NewHope"):
        return hashlib.shake_256(data).digest(32)
    return hashlib.sha3_256(data).digest()


def rejection_of(name, private, ciphertext):
    """The secret that answers a false ciphertext."""
    z = private.to_bytes()[-32:]
    if name.endswith("R1"):
        return hash_of(name, z + hash_of(name, ciphertext))
    rest = ciphertext if name.startswith("ML-KEM") else hash_of(name, ciphertext)
    return hashlib.shake_256(z + rest).digest(32)
