"""NTRUEncrypt on single blocks, in stock libntru or through an overlay."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, cast, overload

from ..arguments import as_bytes, as_flag, items_of, look_up
from ..errors import ArgumentTypeError, DecryptionError
from ..native import lib
from ..native.caller import Rng
from ..native.direct import direct
from .batches import STOCK, Decryption, Encryption, Engine, Linked, raise_for_call
from .keys import KeyPair, PublicKey

if TYPE_CHECKING:
    from .overlay import NtruOverlay

# A Cortex-A9 runs a whole `sves` operation in the time of a few hundred bytecodes. So a single call
# with the usual arguments goes straight to C. Any other becomes a batch of one, which checks them.
_encrypt_one, _decrypt_one = direct("ntru_encrypt_one"), direct("ntru_decrypt_one")
_KERNEL = os.urandom
lib.ntru_single_caller.may_continue = lib.python_may_continue


def _as_batch(blocks: Iterable[bytes], what: str) -> Iterable[bytes]:
    if type(blocks) in (list, tuple):
        return blocks  # C checks these faster
    if (items := items_of(blocks)) is None:
        raise ArgumentTypeError(f"a batch is a list of {what}s, not {type(blocks).__name__}")
    return [block if type(block) is bytes else as_bytes(block, f"a {what}") for block in items]


def _engine(overlay: "NtruOverlay | None", verify: bool) -> Engine:
    verify = as_flag(verify, "verify")
    if overlay is None:
        return STOCK
    if not isinstance(overlay, Linked):
        raise ArgumentTypeError(f"overlay must be an NtruOverlay, not {type(overlay).__name__}")
    return Engine(overlay.link.engine, overlay.link, verify, overlay)


def _raise_if_tried(status: int | None, overlay: "NtruOverlay | None") -> None:
    """Return only if C did not take the arguments, and so has drawn and sent nothing."""
    try:
        if status is not None and status != lib.STATUS_TOO_LARGE:
            raise_for_call(status, overlay)
    except DecryptionError as error:
        error.index = 0
        raise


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
    batch = Encryption(public, _as_batch(messages, "message"), rng)
    return batch.run(_engine(overlay, verify))


@overload
def decrypt_many(
    ciphertexts: Iterable[bytes],
    keys: KeyPair,
    *,
    overlay: "NtruOverlay | None" = ...,
    verify: bool = ...,
    errors: Literal["raise"] = ...,
) -> list[bytes]: ...


@overload
def decrypt_many(
    ciphertexts: Iterable[bytes],
    keys: KeyPair,
    *,
    overlay: "NtruOverlay | None" = ...,
    verify: bool = ...,
    errors: str,
) -> list[bytes | None]: ...


def decrypt_many(
    ciphertexts: Iterable[bytes],
    keys: KeyPair,
    *,
    overlay: "NtruOverlay | None" = None,
    verify: bool = False,
    errors: str = "raise",
) -> list[bytes] | list[bytes | None]:
    """Decrypt each ciphertext. If one is refused, the DecryptionError's `index` says which.

    With `errors="skip"`, each that is refused or of the wrong length gives None instead.
    """
    skips = look_up({"raise": False, "skip": True}, errors, "value of errors")
    if not isinstance(keys, KeyPair):
        raise ArgumentTypeError(
            f"decryption takes a KeyPair of both halves, not a {type(keys).__name__}"
        )
    blocks, engine = _as_batch(ciphertexts, "ciphertext"), _engine(overlay, verify)
    if not skips:
        return Decryption(keys, blocks).run(engine)
    blocks = [as_bytes(block, "a ciphertext") for block in blocks]
    size = keys.params.ciphertext_bytes
    whole = Decryption(keys, [block for block in blocks if len(block) == size])
    messages = iter(whole.run_past_refusals(engine))
    return [next(messages) if len(block) == size else None for block in blocks]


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
    if type(public) is PublicKey and rng is _KERNEL and verify is False:
        try:
            link = 0 if overlay is None else overlay._link_address
            result = _encrypt_one(link, public._address, message)
        except AttributeError:  # no overlay of ours, or the key's first use
            result = None
        if type(result) is bytes:
            return result
        _raise_if_tried(cast(int | None, result), overlay)
    return encrypt_many([message], public, overlay=overlay, rng=rng, verify=verify)[0]


def decrypt(
    ciphertext: bytes,
    keys: KeyPair,
    *,
    overlay: "NtruOverlay | None" = None,
    verify: bool = False,
) -> bytes:
    """Return the message, or raise DecryptionError."""
    if type(keys) is KeyPair and verify is False:
        try:
            link = 0 if overlay is None else overlay._link_address
            result = _decrypt_one(link, keys._address, ciphertext)
        except AttributeError:  # no overlay of ours
            result = None
        if type(result) is bytes:
            return result
        _raise_if_tried(cast(int | None, result), overlay)
    return decrypt_many([ciphertext], keys, overlay=overlay, verify=verify)[0]
