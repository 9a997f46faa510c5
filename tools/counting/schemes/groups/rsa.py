"""RSA: `RsaOverlay.pow` beside Python's `pow`, and `rsa.sign` with and without the overlay."""

import ctypes
import random
from collections.abc import Iterator
from functools import partial
from typing import Any

from cryptography.hazmat.primitives.asymmetric.rsa import generate_private_key

from pynq_ntru import rsa

from ... import probe
from ..group import Case, Group

OPENSSL = "libcrypto.so.3"
MODULUS_SIZES = (512, 1024, 1536, 2048)
KEY_SIZES = (1024, 2048, 3072, 4096)


def mark(library: str, stage: str, *functions: str) -> None:
    """Left unmarked, a library's instructions would be priced as the interpreter's."""
    for function in functions:
        address = ctypes.cast(ctypes.CDLL(library)[function], ctypes.c_void_p).value or 0
        probe.ask(probe.Request.MARK, address, extra=probe.EVENTS.index(stage))


def operands(bits: int) -> tuple[int, int, int]:
    """A base, an exponent and an odd modulus, the last two of exactly `bits`."""
    base, exponent, modulus = map(random.Random(bits).getrandbits, [bits - 1] * 3)
    return base, exponent | 1 << bits - 1, modulus | 1 << bits - 1 | 1


def _power(numbers: tuple[int, int, int], overlay: Any) -> object:
    return (overlay.pow if overlay else pow)(*numbers)


def _cases() -> Iterator[Case]:
    mark(OPENSSL, "other", "EVP_PKEY_sign", "EVP_PKEY_verify")
    mark(OPENSSL, "multiplication", "BN_mod_exp_mont_consttime", "BN_mod_exp_mont_consttime_x2")
    for bits in MODULUS_SIZES:
        yield f"RSA-{bits}", "pow", partial(_power, operands(bits))
    for bits in KEY_SIZES:
        yield (
            f"RSA-{bits}",
            "sign",
            partial(rsa.sign, b"message", generate_private_key(65537, bits)),
        )


GROUP = Group(
    cases=_cases,
    overlays=[("RsaOverlay", "rsa", 64)],
    folders=["rsa"],
    stages={"transfer": ["rsa_power", "rsa_halves"]},
)
