"""What an encrypted file starts with: its version, whom it is for, and the wrapped secret."""

import hashlib
import struct

from ..errors import DecryptionError, FileFormatError
from ..keys import PublicKey
from ..libntru.parameter_sets import PARAMETER_SETS
from .streams import Reader

# As in PNG, these bytes do not survive a transfer that treats the file as text.
MAGIC = b"\x89NTRU\r\n\x1a\n"
VERSION = 1

_KEY_ID_BYTES = 8
_RECIPIENT = struct.Struct(f"14s{_KEY_ID_BYTES}s")  # the parameter set's name, and the key's ID
_CUT_SHORT = "the encrypted file is cut short: it ends within its header"


def key_id(public: PublicKey) -> bytes:
    """Tells a wrong key from a damaged file. It is too short to authenticate a key."""
    return hashlib.sha256(public.to_bytes()).digest()[:_KEY_ID_BYTES]


def make_header(public: PublicKey, wrapped: bytes) -> bytes:
    """The header for a secret that was encrypted to `public`."""
    recipient = _RECIPIENT.pack(public.params.name.encode(), key_id(public))
    return MAGIC + bytes([VERSION]) + recipient + wrapped


def _read_exactly(reader: Reader, length: int) -> bytes:
    data = reader.read(length)
    if len(data) < length:
        raise DecryptionError(_CUT_SHORT)
    return data


def _check_magic(start: bytes) -> None:
    if start == MAGIC:
        return
    if not start:
        raise FileFormatError("the input is empty")
    if MAGIC.startswith(start):
        raise DecryptionError(_CUT_SHORT)
    if b"NTRU" in start.replace(b"\0", b""):
        raise FileFormatError("the encrypted file is damaged, as by a transfer in text mode")
    raise FileFormatError(
        "the input is not a pynq-ntru encrypted file; "
        "for a single libntru block, use --raw (raw=True in Python)"
    )


def read_wrapped_secret(reader: Reader, public: PublicKey) -> bytes:
    """Read a header, all of which but the wrapped secret must be as `make_header` has it."""
    _check_magic(reader.read(len(MAGIC)))
    (version,) = _read_exactly(reader, 1)
    if version > VERSION:
        raise FileFormatError(
            f"the encrypted file is in format version {version}, and this release reads up to "
            f"{VERSION}: upgrade pynq-ntru"
        )
    padded_name, wanted_id = _RECIPIENT.unpack(_read_exactly(reader, _RECIPIENT.size))
    name = padded_name.rstrip(b"\0").decode("latin-1")
    if version != VERSION or name not in list(PARAMETER_SETS):  # a list matches letter for letter
        raise FileFormatError("the encrypted file's header is damaged")
    if (name, wanted_id) != (public.params.name, key_id(public)):
        raise DecryptionError(
            f"wrong key: the file was encrypted for {name} key {wanted_id.hex()}, "
            f"and this is {public.params} key {key_id(public).hex()}"
        )
    return _read_exactly(reader, public.params.ciphertext_bytes)
