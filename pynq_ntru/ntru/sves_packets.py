"""The `sves` engine's packet format: 64-bit little-endian words. docs/sves.md draws it.

A request is a header, a body and a check word. A response is any records, a check word and the
multiplier's trailer. A packet whose header lacks this MAGIC goes to the multiplier instead.
"""

from enum import IntEnum

from ..hardware import trailer

MAGIC = int.from_bytes(b"SV", "big")

# Bit positions in the header.
HEADER_BITS = {"COMMAND": 0, "RECORDS": 16, "SALTS": 32, "MAGIC": 48}

# Bit positions in the two words that describe a parameter set.
SETTING_BITS = {
    "N": 0,
    "WEIGHT": 16,
    "MIN_TRITS": 32,
    "DRAW_LIMIT": 48,
    "SCHEDULE": 64,
    "DRAW_BITS": 80,
    "INDEX_DIGESTS": 88,
    "SALT_BYTES": 96,
    "MAX_MESSAGE": 104,
    "SHA256": 112,
}

SIZES = {
    "MIN_N": 65,
    "SALT_WORDS": 4,  # each salt is padded to this
    "MAX_SALTS": 256,  # in one packet
    "STORE_WORDS": 64,  # the message store, which a key packet fills
    "PREFIX_ADDRESS": 384,  # of the public key's first bytes, in that store
    "OID_ADDRESS": 416,
    "SHA1_BLOCK_CYCLES": 85,
    "SHA256_BLOCK_CYCLES": 68,
}


class Command(IntEnum):
    """What a request asks for."""

    LOAD_PUBLIC = 0
    LOAD_PAIR = 1
    ENCRYPT = 2
    DECRYPT = 3


class Refusal(IntEnum):
    """Why a request was refused, beyond the multiplier's reasons. A bad ciphertext is not one."""

    NO_KEY = 16
    BAD_SETTINGS = 17
    BAD_CHECKSUM = trailer.Refusal.BAD_CHECKSUM
