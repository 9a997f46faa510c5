"""The powers of the group `rsa`, by the distribution's GMP and OpenSSL, in variable time."""

import ctypes
from collections.abc import Callable, Iterator
from ctypes import byref, c_void_p
from functools import partial

from ..group import Case, Group
from .rsa import MODULUS_SIZES, OPENSSL, mark, operands

GMP = "libgmp.so.10"
_HEXADECIMAL = 16

# What raises to the power, and what then gives the result in hexadecimal.
Prepared = tuple[Callable[[], object], Callable[[], bytes]]


def _by_gmp(numbers: tuple[int, ...]) -> Prepared:
    gmp = ctypes.CDLL(GMP)
    result, *given = integers = [(ctypes.c_size_t * 3)() for _ in range(4)]  # mpz_t
    for integer, value in zip(integers, (0, *numbers), strict=True):
        gmp["__gmpz_init_set_str"](integer, b"%x" % value, _HEXADECIMAL)
    as_text = gmp["__gmpz_get_str"]
    as_text.restype = ctypes.c_char_p
    return partial(gmp["__gmpz_powm"], result, *given), partial(as_text, None, _HEXADECIMAL, result)


def _by_openssl(numbers: tuple[int, ...]) -> Prepared:
    openssl = ctypes.CDLL(OPENSSL)
    result, *given = integers = [c_void_p() for _ in range(4)]
    for integer, value in zip(integers, (0, *numbers), strict=True):
        openssl.BN_hex2bn(byref(integer), b"%x" % value)
    openssl.BN_CTX_new.restype, openssl.BN_bn2hex.restype = c_void_p, ctypes.c_char_p
    context = c_void_p(openssl.BN_CTX_new())
    return partial(openssl.BN_mod_exp, result, *given, context), partial(openssl.BN_bn2hex, result)


def _run(power: Callable[[], object], overlay: None) -> None:
    power()


def _cases() -> Iterator[Case]:
    mark(GMP, "multiplication", "__gmpz_powm")
    mark(OPENSSL, "multiplication", "BN_mod_exp")
    for bits in MODULUS_SIZES:
        numbers = operands(bits)
        expected = pow(*numbers)
        for library, prepare in (("GMP", _by_gmp), ("OpenSSL", _by_openssl)):
            power, result = prepare(numbers)
            power()
            if int(result(), _HEXADECIMAL) != expected:
                raise AssertionError(f"{library} and Python differ on {bits} bits")
            yield f"RSA-{bits}", f"pow by {library}", partial(_run, power)


GROUP = Group(cases=_cases, overlays=[], folders=[], stages={})
