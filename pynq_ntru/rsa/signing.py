"""RSASSA-PKCS1-v1_5 with SHA-256 (RFC 8017, sections 8.2 and 9.2), on `cryptography`'s keys."""

import hashlib
import secrets
from typing import TYPE_CHECKING

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from cryptography.hazmat.primitives.asymmetric.utils import Prehashed
from cryptography.hazmat.primitives.hashes import SHA256

from ..arguments import as_bytes, as_instance
from ..errors import InvalidKeyError, OverlayError
from .packets import MAX_BITS
from .powers import CrtKey, private_power

if TYPE_CHECKING:
    from .overlay import RsaOverlay

_DIGEST_INFO = bytes.fromhex("3031300d060960864801650304020105000420")  # DER, up to the digest
_LEAST_PADDING = 11
_MIN_KEY_BYTES = _LEAST_PADDING + len(_DIGEST_INFO) + SHA256.digest_size


def _length(key: RSAPrivateKey) -> int:
    return -(-key.key_size // 8)


def _padded(digest: bytes, length: int) -> int:
    tail = b"\0" + _DIGEST_INFO + digest
    return int.from_bytes(b"\0\1".ljust(length - len(tail), b"\xff") + tail, "big")


def _numbers(key: RSAPrivateKey) -> CrtKey:
    private = key.private_numbers()
    n, e, p, q = private.public_numbers.n, private.public_numbers.e, private.p, private.q
    longest = max(p, q).bit_length()
    if longest > MAX_BITS:
        raise InvalidKeyError(
            f"the overlay takes a key whose primes have at most {MAX_BITS:,} bits, not {longest:,}"
        )
    if p * q != n or n % 2 == 0 or e < 3 or not (0 < private.dmp1 < p and 0 < private.dmq1 < q):
        raise InvalidKeyError("the key is damaged, or has more than two primes")
    return CrtKey(n, e, p, q, private.dmp1, private.dmq1, private.iqmp)


def _checked_signature(digest: bytes, key: RSAPrivateKey, overlay: "RsaOverlay") -> bytes | None:
    """A wrong one would give the primes away, so it stays out of every traceback's frames."""
    numbers, length = _numbers(key), _length(key)
    r = 1 + secrets.randbelow(numbers.n - 1)
    with overlay.call() as driver:
        number = private_power(driver.fabric, _padded(digest, length), numbers, r)
    signature = number.to_bytes(length, "big")
    try:
        key.public_key().verify(signature, digest, PKCS1v15(), Prehashed(SHA256()))
    except InvalidSignature:
        return None
    return signature


def sign(message: bytes, key: RSAPrivateKey, *, overlay: "RsaOverlay | None" = None) -> bytes:
    """The signature of `message`: PKCS#1 v1.5 over SHA-256, byte for byte as OpenSSL makes it.

    With no overlay, OpenSSL does make it. With one, the key may have up to 4,096 bits. The fabric
    works on blinded numbers and is wiped afterwards, and the processor verifies the result.
    """
    digest = hashlib.sha256(as_bytes(message, "message")).digest()
    as_instance(key, "key", RSAPrivateKey)  # type: ignore[type-abstract]
    if _length(key) < _MIN_KEY_BYTES:
        raise InvalidKeyError(f"a key of {key.key_size} bits is too short for SHA-256's digest")
    if overlay is None:
        return key.sign(digest, PKCS1v15(), Prehashed(SHA256()))

    from .overlay import RsaOverlay  # which brings in pynq

    signature = _checked_signature(digest, key, as_instance(overlay, "overlay", RsaOverlay))
    if signature is None:
        raise OverlayError(
            "the signature did not verify, and was discarded: "
            "the fabric gave a wrong result, or the key is damaged"
        )
    return signature
