"""Powers in the fabric, for whoever has its turn. The arguments have been checked."""

from dataclasses import dataclass, field
from typing import Any

from ..native import ffi, lib
from ..native.caller import Caller
from ..native.status import Statuses
from .montgomery import Operands
from .packets import Refusal

STATUSES = Statuses(refusals=tuple(Refusal))
METHODS: dict[str, int] = {
    "fixed": lib.RSA_FIXED,
    "l2r": lib.RSA_LEFT_TO_RIGHT,
    "r2l": lib.RSA_RIGHT_TO_LEFT,
    "sliding": lib.RSA_SLIDING,
}


@dataclass(frozen=True)
class CrtKey:
    """A private key's numbers, under their names in PKCS#1."""

    n: int
    e: int
    p: int = field(repr=False)
    q: int = field(repr=False)
    dp: int = field(repr=False)
    dq: int = field(repr=False)
    q_inverse: int = field(repr=False)

    def joined(self, by_p: int, by_q: int) -> int:
        """The number below n that has these two remainders, by Garner's formula."""
        return by_q + (by_p - by_q) * self.q_inverse % self.p * self.q


def _whole_words(number: int) -> int:
    """Its bits, rounded up so that a secret's leading zeros do not show."""
    return 64 * max(1, -(-number.bit_length() // 64))


def power(fabric: Any, base: int, exponent: int, modulus: int, method: int) -> int:
    """`pow(base, exponent, modulus)`."""
    bits = _whole_words(exponent) if method == lib.RSA_FIXED else exponent.bit_length()
    with Operands(modulus, fabric.units) as operands:
        caller, result = Caller(), operands.number()
        status = lib.rsa_power(
            fabric,
            caller.native,
            [operands.modulus()],
            operands.factor(base),
            [operands.exponent(exponent, bits)],
            method,
            result,
        )
        STATUSES.raise_for(status, fabric)
        return operands.result(result)


def _half(operands: Operands, prime: int, d: int, r: int, x_times_r: int) -> dict[str, Any]:
    return {
        "prime": operands.modulus(),
        "d_less_1": operands.exponent(d - 1, _whole_words(prime)),
        "r": operands.factor(r),
        "x_times_r": operands.factor(x_times_r),
        "blinded": operands.number(),
        "unblinder": operands.number(),
    }


def private_power(fabric: Any, x: int, key: CrtKey, r: int) -> int:
    """x**d mod n, by the CRT and blinded by the random `r`. Check it before anyone sees it.

    It is (x r**e)**(d - 1) times x r**(e - 1). Those two are joined apart and multiplied last, so
    whatever meets p or q, here or in the fabric, is unknown to whoever chose x.
    """
    x_times_r = x * r % key.n
    with Operands(key.p, fabric.units) as by_p, Operands(key.q, fabric.units) as by_q:
        first = _half(by_p, key.p, key.dp, r, x_times_r)
        second = _half(by_q, key.q, key.dq, r, x_times_r)
        caller, e_less_2 = Caller(), by_p.exponent(key.e - 2, (key.e - 2).bit_length())
        halves = ffi.new("struct rsa_half[]", [first, second])
        STATUSES.raise_for(lib.rsa_halves(fabric, caller.native, [e_less_2], halves), fabric)
        blinded, unblinder = (
            key.joined(by_p.result(first[name]), by_q.result(second[name]))
            for name in ("blinded", "unblinder")
        )
    return blinded * unblinder % key.n
