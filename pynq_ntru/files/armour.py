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
_QUOTED_PRINTABLE = re.compile(rb"Content-Transfer-Encoding:quoted-printable", re.IGNORECASE)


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


def _in_base64(text: bytes) -> list[bytes]:
    """What base64 makes of `text`, at each of the three places that it can have in a group."""
    return [base64.b64encode(text[skip:][: (len(text) - skip) // 3 * 3]) for skip in range(3)]


def _refuse_encoded_mail(text: bytes) -> None:
    in_base64 = any(form in text for form in _in_base64(b"-----BEGIN PYNQ-NTRU "))
    if in_base64 or (_BEGIN.search(text) and _QUOTED_PRINTABLE.search(text)):
        raise FileFormatError(
            f"the key is encoded as {'base64' if in_base64 else 'quoted-printable'}, as inside an "
            "e-mail: open the message, and save its attachment or copy its text"
        )


def decode(data: bytes, *, private: bool) -> PublicKey | KeyPair | None:
    """The one intact key of the wanted kind in a text, or None if `data` shows no key at all."""
    wanted, other = ("PRIVATE", "PUBLIC") if private else ("PUBLIC", "PRIVATE")
    text = data.translate(None, _IGNORED)
    _, *parts = _BEGIN.split(text)
    keys, faults = set(), []
    for kind, block in zip(parts[::2], parts[1::2], strict=True):
        try:
            if kind.decode() == wanted:
                keys.add(_decode_block(wanted, block))
        except (FileFormatError, InvalidKeyError) as fault:
            faults.append(fault)
    if len(keys) > 1:
        raise FileFormatError(f"there are {len(keys)} different keys here; keep one to a file")
    if keys:
        return keys.pop()
    _refuse_encoded_mail(text)
    if faults:
        raise faults[0]
    if parts:
        raise InvalidKeyError(
            f"this is a {other.lower()} key, where a {wanted.lower()} key is needed"
        )
    return None
