"""NTRUEncrypt on single blocks, in stock libntru or through an overlay."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..arguments import as_bytes
from ..errors import ArgumentTypeError
from ..native.caller import Rng
from .batches import STOCK, Decryption, Encryption
from .keys import KeyPair, PublicKey

if TYPE_CHECKING:
    from .overlay import NtruOverlay


def _as_blocks(blocks: Iterable[bytes], what: str) -> list[bytes]:
    if isinstance(blocks, str | bytes | bytearray | memoryview) or not isinstance(blocks, Iterable):
        raise ArgumentTypeError(f"a batch is a list of {what}s, not {type(blocks).__name__}")
    return [block if type(block) is bytes else as_bytes(block, f"a {what}") for block in blocks]


def _run(
    batch: Encryption | Decryption, overlay: "NtruOverlay | None", verify: bool
) -> list[bytes]:
    if overlay is None:
        return batch.run(STOCK)
    from .overlay import NtruOverlay  # not above: software alone needs no pynq

    if not isinstance(overlay, NtruOverlay):
        raise ArgumentTypeError(f"overlay must be an NtruOverlay, not {type(overlay).__name__}")
    with overlay.engine(verify) as engine:
        return batch.run(engine)


def encrypt_many(
    messages: Iterable[bytes],
    public: PublicKey,
    *,
    overlay: "NtruOverlay | None" = None,
    rng: Rng = os.urandom,
    verify: bool = False,
) -> list[bytes]:
    """Encrypt each message, as `encrypt` would in turn, in one call into C."""
    if not isinstance(public, PublicKey):
        raise ArgumentTypeError(
            f"encryption takes a PublicKey, such as keys.public, not a {type(public).__name__}"
        )
    batch = Encryption(public, _as_blocks(messages, "message"), rng)
    return _run(batch, overlay, verify)


def decrypt_many(
    ciphertexts: Iterable[bytes],
    keys: KeyPair,
    *,
    overlay: "NtruOverlay | None" = None,
    verify: bool = False,
) -> list[bytes]:
    """Decrypt each ciphertext. If one is refused, the DecryptionError's `index` says which."""
    if not isinstance(keys, KeyPair):
        raise ArgumentTypeError(
            f"decryption takes a KeyPair of both halves, not a {type(keys).__name__}"
        )
    batch = Decryption(keys, _as_blocks(ciphertexts, "ciphertext"))
    return _run(batch, overlay, verify)


def encrypt(
    message: bytes,
    public: PublicKey,
    *,
    overlay: "NtruOverlay | None" = None,
    rng: Rng = os.urandom,
    verify: bool = False,
) -> bytes:
    """Encrypt up to `public.params.max_message_bytes`.

    `rng(n)` is called once an attempt for the random value b. `verify` has stock libntru repeat
    what the overlay did, and raises OverlayError if the two differ.
    """
    return encrypt_many([message], public, overlay=overlay, rng=rng, verify=verify)[0]


def decrypt(
    ciphertext: bytes,
    keys: KeyPair,
    *,
    overlay: "NtruOverlay | None" = None,
    verify: bool = False,
) -> bytes:
    """Return the message, or raise DecryptionError."""
    return decrypt_many([ciphertext], keys, overlay=overlay, verify=verify)[0]
