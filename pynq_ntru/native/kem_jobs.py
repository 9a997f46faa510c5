"""Runs any key encapsulation mechanism of the C layer, on bytes. See kem/api.h."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import count, takewhile
from typing import Any

from ..errors import InvalidKeyError, OverlayError
from . import ffi, lib
from .caller import Caller, Rng
from .direct import address_of
from .hashes import load_hashes
from .status import Statuses

# Each gives its sets one by one, and then NULL.
_TABLES: list[Callable[[int], Any]] = [lib.ntrukem_scheme]

# The C `struct kem_scheme` of each set.
SCHEMES = {
    ffi.string(scheme.name).decode(): scheme
    for table in _TABLES
    for scheme in takewhile(bool, map(table, count()))
}


class KemEngine:
    """What `pynq_ntru.kem` needs of an overlay, known without importing pynq.

    Its driver has `kem_link`, a C `struct kem_link`, and `_adopt` hands that to `_serve_kems`.
    """

    _driver: Any
    _kem_address: int
    design: Any
    call: Callable[[], AbstractContextManager[Any]]
    explain_closure: Callable[[], OverlayError]

    def _serve_kems(self, link: Any) -> None:
        self._kem_address = address_of(link)


def import_key(scheme: Any, form: int, data: bytes) -> Any:
    """The C layer's copy of a key of the right length. It is zeroed when it is freed."""
    load_hashes()
    problem = ffi.new("const char **")
    key = lib.kem_key_import(scheme, form, data, problem)
    if key:
        return ffi.gc(key, lib.kem_key_free)
    if not problem[0]:
        raise MemoryError
    name, reason = ffi.string(scheme.name).decode(), ffi.string(problem[0]).decode()
    raise InvalidKeyError(f"this is no key of {name}: {reason}")


@contextmanager
def _erased_after(size: int) -> Iterator[Any]:
    room = ffi.new("uint8_t[]", size)
    try:
        yield room
    finally:
        lib.explicit_bzero(room, size)


@contextmanager
def coins(scheme: Any, operation: int, rng: Rng, number: int) -> Iterator[Any]:
    """The random inputs of so many operations, as a buffer."""
    caller = Caller(rng)
    with _erased_after(number * lib.kem_input_bytes(scheme, operation)) as drawn:
        Statuses().raise_for(lib.kem_draw(scheme, operation, caller.native, number, drawn))
        yield ffi.buffer(drawn)


def run_job(
    scheme: Any, operation: int, key: Any, inputs: Any, driver: Any = None, *, verify: bool = False
) -> list[bytes]:
    """A result for each input in the buffer `inputs`. Whoever gives a `driver` has the turn."""
    load_hashes()
    number = len(inputs) // lib.kem_input_bytes(scheme, operation)
    size, caller = lib.kem_result_bytes(scheme, operation), Caller()
    given, link = ffi.from_buffer("uint8_t[]", inputs), driver.kem_link if driver else ffi.NULL
    with _erased_after(number * size) as results:
        fields = scheme, operation, key or ffi.NULL, link, number, given, results
        status = lib.kem_run(ffi.new("struct kem_job *", fields), caller.native, verify)
        (driver.statuses if driver else Statuses()).raise_for(status, driver and driver.fabric)
        return [ffi.buffer(results + i * size, size)[:] for i in range(number)]


def sets_served_by(driver: Any) -> list[str]:
    """The names of the sets that its engine can run."""
    return [name for name, scheme in SCHEMES.items() if scheme.engines & driver.kem_link.engine]


def check_against_software(driver: Any, name: str, *, generate: bool = True) -> None:
    """Raise unless the fabric makes keys, encapsulates, decapsulates and rejects as software does."""
    scheme = SCHEMES[name]

    def both(operation: int, key: Any, what: str, given: bytes = b"") -> bytes:
        given = given or hashlib.shake_128(b"known").digest(lib.kem_input_bytes(scheme, operation))
        expected = run_job(scheme, operation, key, given)
        asks_fabric = generate or operation != lib.KEM_GENERATE
        if asks_fabric and run_job(scheme, operation, key, given, driver) != expected:
            raise OverlayError(f"{what} of {name} differs from software's")
        return expected[0]

    keys = both(lib.KEM_GENERATE, None, "a key pair")
    public = import_key(scheme, lib.KEM_PUBLIC, keys[scheme.public_at :])
    private = import_key(scheme, lib.KEM_GENERATED, keys)
    ciphertext = both(lib.KEM_ENCAPSULATE, public, "an encapsulation")[: scheme.ciphertext_bytes]
    both(lib.KEM_DECAPSULATE, private, "a rejection", bytes([ciphertext[0] ^ 1]) + ciphertext[1:])
    both(lib.KEM_DECAPSULATE, private, "a decapsulation", ciphertext)
