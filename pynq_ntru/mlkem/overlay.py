"""MlKemOverlay: all of ML-KEM in the fabric of a board, real or simulated."""

from ..drivers.overlay import FabricOverlay
from ..hardware.hwh import DOWNLOAD_MHZ
from ..native.kem_engine import KemEngine
from .designs import DESIGNS
from .drivers import MlKemDriver


class MlKemOverlay(FabricOverlay[MlKemDriver], KemEngine):
    """The `overlay` for `pynq_ntru.kem` that runs ML-KEM-512, 768 and 1024 whole.

    It has one design and one size, `m=1`. The other arguments are as for NtruOverlay. The last
    public key and the last private key stay in the fabric until it is wiped, as closing does.
    """

    designs = DESIGNS

    def __init__(
        self,
        design: str = "mlkem",
        m: int | None = None,
        clock_mhz: float = DOWNLOAD_MHZ,
        *,
        board: str | None = None,
        simulate: bool | None = None,
        overclock: bool = False,
    ) -> None:
        super().__init__(design, m, clock_mhz, board=board, simulate=simulate, overclock=overclock)

    def _adopt(self, driver: MlKemDriver) -> None:
        super()._adopt(driver)
        self._serve_kems(driver.kem_link)
