"""The three operations of a mechanism, singly and in batches."""

import os
from collections.abc import Iterable
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

from ..arguments import as_bytes, as_flag, as_integer, items_of, kind_of
from ..errors import ArgumentError, ArgumentTypeError, DecryptionError
from ..native import lib
from ..native.caller import Rng
from ..native.direct import address_of, direct
from ..native.hashes import load_hashes
from ..native.kem_engine import KemEngine, driver_for, raise_if_tried
from ..native.kem_jobs import SCHEMES, coins, run_job
from ..native.status import Statuses
from .keys import KeyPair, PrivateKey, PublicKey, generated_pair
from .parameter_sets import ParameterSet, find_params

MAX_BATCH = 100_000

# As in NTRUEncrypt, a single call with the usual arguments goes straight to C. Any other becomes a
# batch of one, which checks them.
_generate_one = direct("kem_generate_one")
_encapsulate_one, _decapsulate_one = direct("kem_encapsulate_one"), direct("kem_decapsulate_one")
_KERNEL = os.urandom
_STATUSES = Statuses()
_CIPHERTEXT, _SECRET = slice(-lib.KEM_SECRET_BYTES), slice(-lib.KEM_SECRET_BYTES, None)


def _driver(overlay: KemEngine | None, params: ParameterSet) -> AbstractContextManager[Any]:
    return driver_for(overlay, params.name, SCHEMES[params.name].engines)


@cache
def _ready(name: str) -> tuple[ParameterSet, int, int]:
    """The set, the address of its scheme, and the place of a new public key."""
    params = find_params(name)
    load_hashes()
    return params, address_of(SCHEMES[params.name]), SCHEMES[params.name].public_at


def generate_keypair(
    params: ParameterSet | str,
    *,
    overlay: KemEngine | None = None,
    rng: Rng = os.urandom,
    verify: bool = False,
) -> KeyPair:
    """Make a key pair. `rng(n)` is called as the scheme's reference calls NIST's generator.

    `verify` has software repeat what the overlay did, and raises OverlayError if the two differ.
    """
    chosen, address, public_at = _ready(params if type(params) is str else find_params(params).name)
    if rng is _KERNEL and verify is False:
        try:
            result = _generate_one(0 if overlay is None else overlay._kem_address, address, b"")
        except AttributeError:  # no overlay of ours
            result = None
        if type(result) is bytes:
            return generated_pair(result, chosen, public_at)
        raise_if_tried(result, overlay, _STATUSES)
    scheme, turn, verify = SCHEMES[chosen.name], _driver(overlay, chosen), as_flag(verify, "verify")
    with coins(scheme, lib.KEM_GENERATE, rng, 1) as drawn, turn as driver:
        ((generated,),) = run_job(scheme, lib.KEM_GENERATE, None, drawn, driver, verify=verify)
        return generated_pair(generated + drawn[:] * scheme.has_seed, chosen, public_at)


def encapsulate_many(
    public: PublicKey,
    count: int,
    *,
    overlay: KemEngine | None = None,
    rng: Rng = os.urandom,
    verify: bool = False,
) -> list[tuple[bytes, bytes]]:
    """What `count` calls of `encapsulate` would give, in one call into C."""
    if not isinstance(public, PublicKey):
        raise ArgumentTypeError(
            f"encapsulation takes a kem.PublicKey, such as keys.public, not a {kind_of(public)}"
        )
    scheme = SCHEMES[public.params.name]
    count, verify = as_integer(count, "count", 0, MAX_BATCH), as_flag(verify, "verify")
    key, turn = public._native(), _driver(overlay, public.params)
    with coins(scheme, lib.KEM_ENCAPSULATE, rng, count) as drawn, turn as driver:
        return run_job(scheme, lib.KEM_ENCAPSULATE, key, drawn, driver, verify=verify)


def _joined(ciphertexts: Iterable[bytes], params: ParameterSet) -> bytearray:
    if (items := items_of(ciphertexts)) is None:
        raise ArgumentTypeError(f"a batch is a list of ciphertexts, not {kind_of(ciphertexts)}")
    joined, size = bytearray(), params.ciphertext_bytes
    for index, item in enumerate(items):
        if index == MAX_BATCH:
            raise ArgumentError(f"a batch has at most {MAX_BATCH} ciphertexts")
        ciphertext = item if type(item) is bytes else as_bytes(item, "a ciphertext")
        if len(ciphertext) != size:
            error = DecryptionError(
                f"the ciphertext has {len(ciphertext)} bytes; those of {params} have {size}"
            )
            error.index = index
            raise error
        joined += ciphertext
    return joined


def decapsulate_many(
    ciphertexts: Iterable[bytes],
    private: PrivateKey,
    *,
    overlay: KemEngine | None = None,
    verify: bool = False,
) -> list[bytes]:
    """The secret of each. If one has the wrong length, the DecryptionError's `index` says which."""
    if not isinstance(private, PrivateKey):
        raise ArgumentTypeError(
            f"decapsulation takes a kem.PrivateKey, such as keys.private, not a {kind_of(private)}"
        )
    scheme, inputs = SCHEMES[private.params.name], _joined(ciphertexts, private.params)
    key, verify = private._native(), as_flag(verify, "verify")
    with _driver(overlay, private.params) as driver:
        results = run_job(scheme, lib.KEM_DECAPSULATE, key, inputs, driver, verify=verify)
    return [secret for (secret,) in results]


def encapsulate(
    public: PublicKey,
    *,
    overlay: KemEngine | None = None,
    rng: Rng = os.urandom,
    verify: bool = False,
) -> tuple[bytes, bytes]:
    """A ciphertext for the key's owner, and the 32 secret bytes that it will give them."""
    if type(public) is PublicKey and rng is _KERNEL and verify is False:
        try:
            link = 0 if overlay is None else overlay._kem_address
            result = _encapsulate_one(link, public._address or public._first_address(), b"")
        except AttributeError:  # no overlay of ours
            result = None
        if type(result) is bytes:
            return result[_CIPHERTEXT], result[_SECRET]
        raise_if_tried(result, overlay, _STATUSES)
    return encapsulate_many(public, 1, overlay=overlay, rng=rng, verify=verify)[0]


def decapsulate(
    ciphertext: bytes,
    private: PrivateKey,
    *,
    overlay: KemEngine | None = None,
    verify: bool = False,
) -> bytes:
    """The secret. A false ciphertext of the right length gives an unrelated one, and no error."""
    if type(private) is PrivateKey and verify is False:
        try:
            link = 0 if overlay is None else overlay._kem_address
            key = private._address or private._first_address()
            result = _decapsulate_one(link, key, ciphertext)
        except AttributeError:  # no overlay of ours
            result = None
        if type(result) is bytes:
            return result
        raise_if_tried(result, overlay, _STATUSES)
    return decapsulate_many([ciphertext], private, overlay=overlay, verify=verify)[0]
