"""NttOverlay: the `ntt` design loaded into the fabric of a board, real or simulated."""

from numpy.typing import ArrayLike

from ..drivers.kems import KemOverlay
from .computations import FORWARD, INVERSE, POINTWISE, PRODUCT, Computation
from .designs import DESIGNS
from .drivers import NttDriver
from .ring import Coefficients, as_operands


class NttOverlay(KemOverlay[NttDriver]):
    """Loads the NTT engine with `m` butterflies: 1, 2 or 4. The other arguments are NtruOverlay's.

    Its methods take polynomials of n = 256, 512 or 1024 whole numbers, the constant term first, and
    work mod x^n + 1 and mod `q`, which is 3329, 7681 or 12289. Results are from 0 to q - 1.
    As `overlay=` it serves Kyber, ML-KEM and NewHope in `pynq_ntru.kem`.

    The design "ntt-hls" does the same, with a core compiled from Python.

    Closing the overlay, as `with` does, wipes the fabric.
    """

    designs = DESIGNS
    default_design = "ntt"

    def _compute(self, computation: Computation, q: int, **polynomials: ArrayLike) -> Coefficients:
        ring, operands = as_operands(q, **polynomials)
        with self.call() as driver:
            return computation.run(driver.fabric, ring, operands, verify=self._distrusted)

    def multiply(self, a: ArrayLike, b: ArrayLike, *, q: int = 12289) -> Coefficients:
        """The product of two polynomials."""
        return self._compute(PRODUCT, q, a=a, b=b)

    def ntt(self, a: ArrayLike, *, q: int = 12289) -> Coefficients:
        """The transform, in bit-reversed order. For n = 256 and q = 3329 it is FIPS 203's."""
        return self._compute(FORWARD, q, a=a)

    def inverse_ntt(self, a: ArrayLike, *, q: int = 12289) -> Coefficients:
        """The polynomial whose transform is `a`."""
        return self._compute(INVERSE, q, a=a)

    def multiply_pointwise(self, a: ArrayLike, b: ArrayLike, *, q: int = 12289) -> Coefficients:
        """The transform of a product, from the transforms of its factors."""
        return self._compute(POINTWISE, q, a=a, b=b)
