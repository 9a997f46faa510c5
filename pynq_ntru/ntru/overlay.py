"""NtruOverlay: an NTRU design loaded into the fabric of a board, real or simulated."""

from collections.abc import Iterator
from contextlib import contextmanager

from numpy.typing import ArrayLike

from ..arguments import as_flag
from ..drivers.overlay import FabricOverlay
from ..hardware.hwh import DOWNLOAD_MHZ
from ..native.direct import address_of
from ..native.kem_engine import KemEngine
from .batches import Engine, Linked
from .designs import DESIGNS, NtruDesign
from .drivers import NtruDriver
from .multiply import multiply
from .packets import Q
from .ring import Coefficients, as_operands


class NtruOverlay(FabricOverlay[NtruDriver], Linked, KemEngine):
    """Loads `design` ("lite", "stream" or "sves") with `m` add/subtract units.

    On a Zynq it downloads a bitstream. Elsewhere, or with `simulate=True`, it runs the same RTL
    under Verilator, on the clocks of `board`. A clock above the bitstream's safe limit needs
    `overclock=True`, and every result is then checked against software.

    `design` may also be a `variant`, which is simulated, with every result checked likewise.

    Closing the overlay, as `with` does, wipes the fabric. Its registers are at `.ntru`.
    """

    designs = DESIGNS
    _design: NtruDesign

    def __init__(
        self,
        design: str | NtruDesign = "stream",
        m: int | None = None,
        clock_mhz: float = DOWNLOAD_MHZ,
        *,
        board: str | None = None,
        simulate: bool | None = None,
        overclock: bool = False,
    ) -> None:
        super().__init__(design, m, clock_mhz, board=board, simulate=simulate, overclock=overclock)

    def _adopt(self, driver: NtruDriver) -> None:
        super()._adopt(driver)
        self.link, self._link_address = driver.link, address_of(driver.link)
        self._serve_kems(driver.kem_link)

    @contextmanager
    def engine(self, verify: bool = False) -> Iterator[Engine]:
        """Where one batch may run."""
        with self.call() as driver:
            yield driver.engine(verify=as_flag(verify, "verify"))

    def multiply(self, big: ArrayLike, ternary: ArrayLike, *, q: int = Q) -> Coefficients:
        """The cyclic product mod `q` of two length-N arrays, the second of -1, 0 and 1.

        `lite` and `stream` take a `q` of 2048, 4096 or 8192, and `sves` only 2048. The error for a
        wrong product quotes one of its coefficients.
        """
        q = self._design.modulus(q)
        operands = as_operands(big, ternary, q)
        with self.call() as driver:
            return multiply(driver.fabric, *operands, q, verify=self._distrusted)
