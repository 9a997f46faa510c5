"""Runs the C layer's ntru-pke, on bytes. See pke/api.h."""

import os
import random
from itertools import count, takewhile
from typing import Any

from ..errors import DecryptionError, OverlayError
from . import ffi, lib
from .caller import Caller, Rng
from .hashes import load_hashes
from .keys import erased_after, owned_key
from .status import Statuses

# The C `struct pke_params` of each set.
SETS = {ffi.string(each.name).decode(): each for each in takewhile(bool, map(lib.pke_set, count()))}

STATUSES = Statuses(
    {lib.STATUS_REJECTED: (DecryptionError, "the ciphertext is not valid for this key")}
)


def generate(params: Any, rng: Rng) -> bytes:
    """The bytes of a new pair."""
    load_hashes()
    caller = Caller(rng)
    with erased_after(params.pair_bytes) as pair:
        STATUSES.raise_for(lib.pke_generate(params, caller.native, pair))
        return bytes(ffi.buffer(pair))


def import_key(params: Any, data: bytes) -> Any:
    """The C layer's copy of a public key or a pair, which has the length of one."""
    is_pair = len(data) == params.pair_bytes
    return owned_key(lib.pke_key_import, lib.pke_key_free, params, is_pair, data)


def run(
    function: Any,
    key: Any,
    given: bytes,
    driver: Any = None,
    *,
    rng: Rng = os.urandom,
    verify: bool = False,
) -> bytes:
    """`function` is pke_encrypt or pke_decrypt. Whoever gives a `driver` has the turn."""
    caller = Caller(rng)
    fields = driver.kem_link if driver else ffi.NULL, caller.native, False, verify
    with erased_after(lib.PKE_MAX_CIPHERTEXT_BYTES) as made:
        length = function(ffi.new("struct pke_call *", fields), key, given, len(given), made)
        STATUSES.raise_for(max(0, -length), driver and driver.fabric)
        return bytes(ffi.buffer(made, length))


def check_against_software(driver: Any, name: str) -> None:
    """Raise unless the fabric encrypts as software does, and decrypts that."""
    params = SETS[name]
    key = import_key(params, generate(params, random.Random(0).randbytes))
    message = random.Random(0).randbytes(params.message_bytes)
    expected, found = (
        run(lib.pke_encrypt, key, message, where, rng=random.Random(1).randbytes)
        for where in (None, driver)
    )
    if found != expected:
        raise OverlayError(f"a ciphertext of {name} differs from software's")
    run(lib.pke_decrypt, key, expected, driver, verify=True)
