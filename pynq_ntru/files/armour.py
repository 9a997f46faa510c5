"""The text form of a key."""

import base64
import binascii
import hashlib
import re
import textwrap

from ..errors import FileFormatError, InvalidKeyError
from ..ntru.keys import KeyPair, PrivateKey, PublicKey
from ..ntru.libntru.exports import public_length
from ..ntru.libntru.parameter_sets import PARAMETER_SETS

VERSION = 1

_CHECKSUM_BYTES = 8
_LINE_LENGTH = 64
# White space, byte-order marks, the zero bytes of UTF-16 and the quote marks of a reply.
_IGNORED = bytes([*range(ord("!")), ord(">"), *range(ord("~") + 1, 256)])
_BEGIN = re.compile(rb"-----BEGINPYNQ-NTRU(PUBLIC|PRIVATE)KEY-----")
_VERSION = re.compile(rb"Version:(\d{1,9})", re.IGNORECASE)
_FIELDS = re.compile(rb"Parameters:(EES\d{3,4}EP\d)([^-]*)", re.IGNORECASE)


def _checksum(kind: str, name: str, exports: bytes) -> bytes:
    return hashlib.sha256(f"{kind} {VERSION} {name}\n".encode() + exports).digest()[
        :_CHECKSUM_BYTES
    ]


def encode(key: PublicKey | KeyPair) -> bytes:
    """A public key's file, or a private key's, which holds both halves."""
    if isinstance(key, KeyPair):
        kind, exports = "PRIVATE", key.public.to_bytes() + key.private.to_bytes()
    else:
        kind, exports = "PUBLIC", key.to_bytes()
    body = base64.b64encode(exports + _checksum(kind, key.params.name, exports)).decode()
    lines = [
        f"-----BEGIN PYNQ-NTRU {kind} KEY-----",
        f"Version: {VERSION}",
        f"Parameters: {key.params}",
        "",
        *textwrap.wrap(body, _LINE_LENGTH),
        f"-----END PYNQ-NTRU {kind} KEY-----\n",
    ]
    return "\n".join(lines).encode()


def _damaged(why: str) -> FileFormatError:
    return FileFormatError(f"the key is damaged: {why}")


def _decode_block(kind: str, text: bytes) -> PublicKey | KeyPair:
    version = _VERSION.match(text)
    if not version or int(version[1]) == 0:
        raise _damaged("its Version line is unreadable")
    if int(version[1]) > VERSION:
        raise FileFormatError(
            f"the key is in format version {int(version[1])}, and this release reads up to "
            f"{VERSION}: upgrade pynq-ntru"
        )
    fields = _FIELDS.match(text, version.end())
    if not fields or fields[1].decode() not in PARAMETER_SETS:
        raise _damaged("its Parameters line names no parameter set")
    if not text.startswith(f"-----ENDPYNQ-NTRU{kind}KEY-----".encode(), fields.end()):
        raise _damaged("it breaks off before its END line")
    try:
        body = base64.b64decode(fields[2], validate=True)
    except binascii.Error:
        raise _damaged("characters were lost or added") from None

    params, exports = PARAMETER_SETS[fields[1].decode()], body[:-_CHECKSUM_BYTES]
    if body[-_CHECKSUM_BYTES:] != _checksum(kind, params.name, exports):
        raise _damaged("its checksum does not match")
    if kind == "PUBLIC":
        return PublicKey(exports, params)
    split = public_length(params)
    return KeyPair(PublicKey(exports[:split], params), PrivateKey(exports[split:], params))


def decode(data: bytes, *, private: bool) -> PublicKey | KeyPair | None:
    """The one key of the wanted kind in a text, or None if `data` has no BEGIN line at all."""
    wanted, other = ("PRIVATE", "PUBLIC") if private else ("PUBLIC", "PRIVATE")
    _, *parts = _BEGIN.split(data.translate(None, _IGNORED))
    if not parts:
        return None
    blocks = zip(parts[::2], parts[1::2], strict=True)
    keys = {_decode_block(wanted, text) for kind, text in blocks if kind.decode() == wanted}
    if not keys:
        raise InvalidKeyError(
            f"this is a {other.lower()} key, where a {wanted.lower()} key is needed"
        )
    if len(keys) > 1:
        raise FileFormatError(f"there are {len(keys)} different keys here; keep one to a file")
    return keys.pop()
