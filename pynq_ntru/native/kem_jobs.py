"""Runs any key encapsulation mechanism of the C layer, on bytes. See kem/api.h."""

import hashlib
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count, takewhile
from typing import Any

from ..errors import OverlayError
from . import ffi, lib
from .caller import Caller, Rng
from .hashes import load_hashes
from .keys import erased_after, owned_key
from .status import Statuses

# Each gives its sets one by one, and then NULL.
_TABLES: list[Callable[[int], Any]] = [lib.ntrukem_scheme, lib.lattice_scheme]

# The C `struct kem_scheme` of each set.
SCHEMES = {
    ffi.string(scheme.name).decode(): scheme
    for table in _TABLES
    for scheme in takewhile(bool, map(table, count()))
}


def import_key(scheme: Any, form: int, data: bytes) -> Any:
    """The C layer's copy of a key of the right length. It is zeroed when it is freed."""
    return owned_key(lib.kem_key_import, lib.kem_key_free, scheme, form, data)


@contextmanager
def coins(scheme: Any, operation: int, rng: Rng, number: int) -> Iterator[Any]:
    """The random inputs of so many operations, as a buffer."""
    load_hashes()
    caller = Caller(rng)
    with erased_after(number * lib.kem_input_bytes(scheme, operation)) as drawn:
        Statuses().raise_for(lib.kem_draw(scheme, operation, caller.native, number, drawn))
        yield ffi.buffer(drawn)


def run_job(
    scheme: Any, operation: int, key: Any, inputs: Any, driver: Any = None, *, verify: bool = False
) -> list[Any]:
    """A tuple for each input in the buffer `inputs`: a ciphertext and its secret, or else one item.

    Whoever gives a `driver` has the turn.
    """
    load_hashes()
    number = len(inputs) // lib.kem_input_bytes(scheme, operation)
    size, caller = lib.kem_result_bytes(scheme, operation), Caller()
    given, link = ffi.from_buffer("uint8_t[]", inputs), driver.kem_link if driver else ffi.NULL
    with erased_after(number * size) as results:
        fields = scheme, operation, key or ffi.NULL, link, number, given, results
        status = lib.kem_run(ffi.new("struct kem_job *", fields), caller.native, verify)
        (driver.statuses if driver else Statuses()).raise_for(status, driver and driver.fabric)
        first = scheme.ciphertext_bytes if operation == lib.KEM_ENCAPSULATE else 0
        layout = f"{first}s{size - first}s" if first else f"{size}s"
        return list(struct.iter_unpack(layout, ffi.buffer(results)))


def sets_served_by(driver: Any) -> list[str]:
    """The names of the sets that its engine can run."""
    return [name for name, scheme in SCHEMES.items() if scheme.engines & driver.kem_link.engine]


def check_against_software(driver: Any, name: str, *, generate: bool = True) -> None:
    """Raise unless the fabric makes keys, encapsulates, rejects and decapsulates as software."""
    scheme = SCHEMES[name]

    def both(operation: int, key: Any, what: str, given: bytes = b"") -> bytes:
        given = given or hashlib.shake_128(b"known").digest(lib.kem_input_bytes(scheme, operation))
        expected = run_job(scheme, operation, key, given)
        asks_fabric = generate or operation != lib.KEM_GENERATE
        if asks_fabric and run_job(scheme, operation, key, given, driver) != expected:
            raise OverlayError(f"{what} of {name} differs from software's")
        return bytes(expected[0][0])

    keys = both(lib.KEM_GENERATE, None, "a key pair")
    public = import_key(scheme, lib.KEM_PUBLIC, keys[scheme.public_at :])
    private = import_key(scheme, lib.KEM_GENERATED, keys)
    ciphertext = both(lib.KEM_ENCAPSULATE, public, "an encapsulation")
    both(lib.KEM_DECAPSULATE, private, "a rejection", bytes([ciphertext[0] ^ 1]) + ciphertext[1:])
    both(lib.KEM_DECAPSULATE, private, "a decapsulation", ciphertext)
