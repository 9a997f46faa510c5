"""Saving and loading keys, as our text files or as libntru's raw exports."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..arguments import as_flag, as_path
from ..atomic import StrPath, write_together
from ..errors import ArgumentError, ArgumentTypeError, FileFormatError, InvalidKeyError
from ..key_guard import MAX_KEY_FILE_BYTES
from ..ntru.keys import KeyPair, PrivateKey, PublicKey
from ..ntru.libntru.parameter_sets import PARAMETER_SETS, ParameterSet, find_params
from . import armour
from .header import MAGIC
from .streams import EVERYONE, OWNER_ONLY, open_reader

PUBLIC_SUFFIX, PRIVATE_SUFFIX = ".pub", ".key"

Params = ParameterSet | str | None


def _require_export(data: bytes) -> None:
    """Name what else a file is, which libntru's format has no way to tell."""
    if data.startswith(MAGIC):
        raise FileFormatError("this is an encrypted file, not a key")
    if not data:
        raise FileFormatError("the key file is empty")
    if int.from_bytes(data[:2], "big") not in {params.n for params in PARAMETER_SETS.values()}:
        raise FileFormatError(
            "this is not a key: it has no BEGIN PYNQ-NTRU line, and is no libntru export"
        )


def _require_params(key: PublicKey | KeyPair, params: Params) -> None:
    if params is not None and key.params != find_params(params):
        raise InvalidKeyError(f"this key is for {key.params}, not for {find_params(params)}")


def parse_public(data: bytes, params: Params = None) -> PublicKey:
    """The key in a public key file's content."""
    key = armour.decode(data, private=False)
    if not isinstance(key, PublicKey):
        _require_export(data)
        return PublicKey(data, params)
    _require_params(key, params)
    return key


def parse_private(data: bytes, params: Params = None) -> KeyPair | PrivateKey:
    """The keys in a private key file's content. A raw export has the private half alone."""
    keys = armour.decode(data, private=True)
    if not isinstance(keys, KeyPair):
        _require_export(data)
        return PrivateKey(data, params)
    _require_params(keys, params)
    return keys


@contextmanager
def _content_of(path: str) -> Iterator[bytes]:
    with open_reader(path) as reader:
        data = reader.read(MAX_KEY_FILE_BYTES + 1)
    try:
        if len(data) > MAX_KEY_FILE_BYTES:
            raise FileFormatError("this is not a key: it is over 1 MiB long")
        yield data
    except (FileFormatError, InvalidKeyError) as error:
        raise type(error)(f"{path}: {error}") from None


def public_path_beside(path: StrPath) -> Path:
    """Where the public half of the private key at `path` is looked for."""
    return Path(path).with_suffix(PUBLIC_SUFFIX)


def load_public_key(path: StrPath, params: Params = None) -> PublicKey:
    """Read a public key file, or libntru's export. Only an export of N = 1087 needs `params`."""
    with _content_of(as_path(path, "a key file")) as data:
        return parse_public(data, params)


def load_keypair(path: StrPath, params: Params = None, *, public: StrPath | None = None) -> KeyPair:
    """Read a private key file, which holds both halves.

    libntru's private export does not: its public key is read from the file `public`, by default
    the one of the same name that ends in `.pub`.
    """
    with _content_of(as_path(path, "a key file")) as data:
        found = parse_private(data, params)
    if public is None:
        if isinstance(found, KeyPair):
            return found
        public = public_path_beside(path)
        if public == Path(path) or not public.exists():
            raise InvalidKeyError(
                f"{path} is libntru's private export, and decryption needs its public key too: "
                f"put that in {public}, or name it with --public (public= in Python)"
            )
    private = found.private if isinstance(found, KeyPair) else found
    with _content_of(as_path(public, "the public key file")) as data:
        return KeyPair(parse_public(data, private.params), private)


def save_keypair(
    keys: KeyPair, name: StrPath, *, raw: bool = False, force: bool = False
) -> tuple[Path, Path]:
    """Write NAME.pub and NAME.key, both or neither, and return their paths in that order.

    Only its owner can read NAME.key. With `raw`, the two are libntru's exports. `force` replaces
    the old pair for good, but no private key of another name.
    """
    if not isinstance(keys, KeyPair):
        raise ArgumentTypeError(f"keys must be a KeyPair, not a {type(keys).__name__}")
    raw, force = as_flag(raw, "raw"), as_flag(force, "force")
    stem = as_path(name, "the keys' name")
    if stem.rpartition(os.sep)[2] in ("", os.curdir, os.pardir):
        raise ArgumentError(f"the keys need a name, such as keys/alice, not the folder {stem!r}")
    public, private = Path(stem + PUBLIC_SUFFIX), Path(stem + PRIVATE_SUFFIX)
    # The private key goes first: nobody must encrypt to a key that was never stored.
    files = [
        (private, keys.private.to_bytes() if raw else armour.encode(keys), OWNER_ONLY),
        (public, keys.public.to_bytes() if raw else armour.encode(keys.public), EVERYONE),
    ]
    write_together(files, force=force, old_key=private)
    return public, private
