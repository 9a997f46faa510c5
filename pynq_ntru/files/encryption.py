"""Encryption of data of any size: NTRU wraps a fresh secret, and a cipher does the rest."""

import os
from typing import TYPE_CHECKING

from ..arguments import as_flag
from ..errors import ArgumentError, ArgumentTypeError, DecryptionError
from ..ntru.keys import KeyPair, PublicKey
from ..ntru.scheme import decrypt, encrypt
from .header import MAGIC, make_header, read_wrapped_secret
from .streams import EVERYONE, OWNER_ONLY, PathOrFile, Reader, open_both

if TYPE_CHECKING:
    from ..ntru.overlay import NtruOverlay

SECRET_BYTES = 32


def _read_message(reader: Reader, public: PublicKey) -> bytes:
    longest = public.params.max_message_bytes
    message = reader.read(longest + 1)
    if len(message) > longest:
        raise ArgumentError(
            f"a raw block of {public.params} holds at most {longest} bytes, and the input has "
            "more; without --raw (raw=True in Python) there is no limit"
        )
    return message


def _read_block(reader: Reader, keys: KeyPair) -> bytes:
    length = keys.params.ciphertext_bytes
    block = reader.read(length + 1)
    if block.startswith(MAGIC):
        raise DecryptionError(
            "the input is an encrypted file, not a raw block; drop --raw (raw=True in Python)"
        )
    if len(block) > length:
        raise DecryptionError(
            f"a raw block of {keys.params} has {length} bytes; the input has more"
        )
    return block


def encrypt_file(
    source: PathOrFile,
    target: PathOrFile,
    public: PublicKey,
    *,
    overlay: "NtruOverlay | None" = None,
    verify: bool = False,
    raw: bool = False,
    force: bool = False,
) -> None:
    """Encrypt `source` to `target`, each a path or a file open in binary mode.

    A target path appears whole or not at all, and only `force` lets it replace a file. With `raw`
    the output is libntru's single block. `overlay` and `verify` are as for `encrypt`.
    """
    if not isinstance(public, PublicKey):
        raise ArgumentTypeError(
            "encryption takes a PublicKey, such as keys.public or load_public_key(path), "
            f"not a {type(public).__name__}"
        )
    raw, force = as_flag(raw, "raw"), as_flag(force, "force")
    with open_both(source, target, force=force, mode=EVERYONE) as (reader, writer):
        if raw:
            message = _read_message(reader, public)
            writer.write(encrypt(message, public, overlay=overlay, verify=verify))
            return
        from .chunks import seal_chunks  # not above: only files need the cipher's library

        secret = os.urandom(SECRET_BYTES)
        header = make_header(public, encrypt(secret, public, overlay=overlay, verify=verify))
        writer.write(header)
        seal_chunks(secret, header, reader, writer)


def decrypt_file(
    source: PathOrFile,
    target: PathOrFile,
    keys: KeyPair,
    *,
    overlay: "NtruOverlay | None" = None,
    verify: bool = False,
    raw: bool = False,
    force: bool = False,
) -> None:
    """Undo `encrypt_file`, or raise DecryptionError or FileFormatError.

    A target path appears only if all the data is authentic, and only its owner can read it. An
    open target gets each chunk once that is authentic, so after an error it may hold a prefix.
    """
    if not isinstance(keys, KeyPair):
        raise ArgumentTypeError(
            "decryption takes a KeyPair of both halves, such as load_keypair(path), "
            f"not a {type(keys).__name__}"
        )
    raw, force = as_flag(raw, "raw"), as_flag(force, "force")
    with open_both(source, target, force=force, mode=OWNER_ONLY) as (reader, writer):
        if raw:
            writer.write(decrypt(_read_block(reader, keys), keys, overlay=overlay, verify=verify))
            return
        from .chunks import open_chunks

        wrapped = read_wrapped_secret(reader, keys.public)
        try:
            secret = decrypt(wrapped, keys, overlay=overlay, verify=verify)
        except DecryptionError:
            secret = b""
        if len(secret) != SECRET_BYTES:
            raise DecryptionError("the encrypted file was altered: its header is not authentic")
        open_chunks(secret, make_header(keys.public, wrapped), reader, writer)
