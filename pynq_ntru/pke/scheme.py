"""Encryption and decryption of one short message."""

import os

from ..arguments import as_bytes, as_flag, kind_of
from ..errors import ArgumentError, ArgumentTypeError, DecryptionError
from ..native import lib
from ..native.caller import Rng
from ..native.direct import direct
from ..native.kem_engine import KemEngine, driver_for, raise_if_tried
from ..native.pke_calls import STATUSES, run
from .keys import KeyPair, PublicKey

# As in NTRUEncrypt, a call with the usual arguments goes straight to C.
_encrypt_one, _decrypt_one = direct("pke_encrypt_one"), direct("pke_decrypt_one")
_KERNEL = os.urandom


def encrypt(
    message: bytes,
    public: PublicKey,
    *,
    overlay: KemEngine | None = None,
    rng: Rng = os.urandom,
    verify: bool = False,
) -> bytes:
    """Encrypt up to `public.params.max_message_bytes`, in software or through `lite` or `stream`.

    `rng(8)` is called for each of the reference's random words. `verify` has software repeat what
    the overlay did, and raises OverlayError if the two differ.
    """
    if not isinstance(public, PublicKey):
        raise ArgumentTypeError(
            f"encryption takes a pke.PublicKey, such as keys.public, not a {kind_of(public)}"
        )
    link = 0 if overlay is None else getattr(overlay, "_kem_address", None)
    if link is not None and rng is _KERNEL and verify is False:
        if type(result := _encrypt_one(link, public._address, message)) is bytes:
            return result
        raise_if_tried(result, overlay, STATUSES)
    message, verify, params = (
        as_bytes(message, "a message"),
        as_flag(verify, "verify"),
        public.params,
    )
    if len(message) > (longest := params.max_message_bytes):
        raise ArgumentError(
            f"the message has {len(message)} bytes; {params} takes at most {longest}"
        )
    with driver_for(overlay, params.name, lib.KEM_ENGINE_TERNARY) as driver:
        return run(lib.pke_encrypt, public._native, message, driver, rng=rng, verify=verify)


def decrypt(
    ciphertext: bytes,
    keys: KeyPair,
    *,
    overlay: KemEngine | None = None,
    verify: bool = False,
) -> bytes:
    """Return the message, or raise DecryptionError."""
    if not isinstance(keys, KeyPair):
        raise ArgumentTypeError(f"decryption takes a pke.KeyPair, not a {kind_of(keys)}")
    link = 0 if overlay is None else getattr(overlay, "_kem_address", None)
    if link is not None and verify is False:
        if type(result := _decrypt_one(link, keys._address, ciphertext)) is bytes:
            return result
        raise_if_tried(result, overlay, STATUSES)
    ciphertext, verify = as_bytes(ciphertext, "a ciphertext"), as_flag(verify, "verify")
    if len(ciphertext) != (size := keys.params.ciphertext_bytes):
        raise DecryptionError(
            f"the ciphertext has {len(ciphertext)} bytes; those of {keys.params} have {size}"
        )
    with driver_for(overlay, keys.params.name, lib.KEM_ENGINE_TERNARY) as driver:
        return run(lib.pke_decrypt, keys._native, ciphertext, driver, verify=verify)
