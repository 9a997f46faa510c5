"""RsaOverlay: the `rsa` design loaded into the fabric of a board, real or simulated."""

import math

from ..arguments import as_integer, look_up
from ..drivers.overlay import FabricOverlay
from ..errors import ArgumentError
from ..native import lib
from .designs import DESIGNS
from .drivers import RsaDriver
from .packets import MAX_BITS
from .powers import METHODS, STATUSES, power

MAX_OPERAND_BITS = 1 << 16  # of a base or an exponent


def _as_long_integer(value: object, what: str, most_bits: int) -> int:
    """No error quotes the number, which may be secret."""
    number = as_integer(value, what, -math.inf, math.inf)  # type: ignore[arg-type]
    if number.bit_length() > most_bits:
        raise ArgumentError(
            f"{what} must have at most {most_bits:,} bits, not {number.bit_length():,}"
        )
    return number


class RsaOverlay(FabricOverlay[RsaDriver]):
    """Loads the Montgomery multiplier, with limbs of `m` bits: 16, 32 or by default 64.

    The other arguments, and the members but for `pow`, are as NtruOverlay's. With
    `overclock=True`, above the safe clock every power is checked against Python's.
    """

    designs = DESIGNS
    default_design = "rsa"

    def pow(self, base: int, exponent: int, modulus: int, method: str = "fixed") -> int:
        """`pow(base, exponent, modulus)`, for an odd modulus of up to 2,048 bits.

        The cycles of the "fixed" window depend only on the sizes of the modulus and the exponent.
        Those of "l2r", "r2l" and "sliding" leak the exponent.
        """
        base = _as_long_integer(base, "base", MAX_OPERAND_BITS)
        exponent = _as_long_integer(exponent, "exponent", MAX_OPERAND_BITS)
        modulus = _as_long_integer(modulus, "modulus", MAX_BITS)
        chosen = look_up(METHODS, method, "method")
        if exponent < 0:
            raise ArgumentError("exponent must not be negative")
        if modulus <= 0:
            raise ArgumentError("modulus must be positive")
        if modulus % 2 == 0:
            raise ArgumentError("modulus must be odd: Montgomery's method cannot take an even one")
        with self.call() as driver:
            result = power(driver.fabric, base, exponent, modulus, chosen)
            if self._distrusted and result != pow(base, exponent, modulus):
                STATUSES.raise_for(lib.STATUS_WRONG_RESULT)
        return result
