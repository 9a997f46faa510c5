"""What an encrypted file starts with: its version, whom it is for, and the wrapped secret."""

import hashlib

from ..errors import DecryptionError, FileFormatError
from ..ntru.keys import PublicKey
from ..ntru.libntru.parameter_sets import PARAMETER_SETS
from .streams import Reader

# As in PNG, these bytes do not survive a transfer that treats the file as text.
MAGIC = b"\x89NTRU\r\n\x1a\n"
# Version 1 pads the parameter set's name to a fixed field. Only a longer name takes version 2.
_PADDED_NAME, _COUNTED_NAME = 1, 2
NEWEST_VERSION = _COUNTED_NAME

_NAME_FIELD_BYTES = 14
_KEY_ID_BYTES = 8
_CUT_SHORT = "the encrypted file is cut short: it ends within its header"


def key_id(public: PublicKey) -> bytes:
    """Tells a wrong key from a damaged file. It is too short to authenticate a key."""
    return hashlib.sha256(public.to_bytes()).digest()[:_KEY_ID_BYTES]


def _version_for(name: str) -> int:
    return _PADDED_NAME if len(name) <= _NAME_FIELD_BYTES else _COUNTED_NAME


def make_header(public: PublicKey, wrapped: bytes) -> bytes:
    """The header for a secret that was encrypted to `public`."""
    version, name = _version_for(public.params.name), public.params.name.encode("ascii")
    if version == _PADDED_NAME:
        field = name.ljust(_NAME_FIELD_BYTES, b"\0")
    else:
        field = bytes([len(name)]) + name
    return MAGIC + bytes([version]) + field + key_id(public) + wrapped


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


def _read_set_name(reader: Reader) -> str:
    (version,) = _read_exactly(reader, 1)
    if version > NEWEST_VERSION:
        raise FileFormatError(
            f"the encrypted file is in format version {version}, and this release reads up to "
            f"{NEWEST_VERSION}: upgrade pynq-ntru"
        )
    if version == _COUNTED_NAME:
        name = _read_exactly(reader, _read_exactly(reader, 1)[0]).decode("latin-1")
    else:
        name = _read_exactly(reader, _NAME_FIELD_BYTES).rstrip(b"\0").decode("latin-1")
    # A list matches letter for letter.
    if version != _version_for(name) or name not in list(PARAMETER_SETS):
        raise FileFormatError("the encrypted file's header is damaged")
    return name


def read_wrapped_secret(reader: Reader, public: PublicKey) -> bytes:
    """Read a header, all of which but the wrapped secret must be as `make_header` has it."""
    _check_magic(reader.read(len(MAGIC)))
    name, wanted_id = _read_set_name(reader), _read_exactly(reader, _KEY_ID_BYTES)
    if (name, wanted_id) != (public.params.name, key_id(public)):
        raise DecryptionError(
            f"wrong key: the file was encrypted for {name} key {wanted_id.hex()}, "
            f"and this is {public.params} key {key_id(public).hex()}"
        )
    return _read_exactly(reader, public.params.ciphertext_bytes)
