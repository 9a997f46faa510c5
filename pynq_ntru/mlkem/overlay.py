"""MlKemOverlay: all of ML-KEM in the fabric of a board, real or simulated."""

from ..drivers.kems import KemOverlay
from .designs import DESIGNS
from .drivers import MlKemDriver


class MlKemOverlay(KemOverlay[MlKemDriver]):
    """The `overlay` for `pynq_ntru.kem` that runs ML-KEM-512, 768 and 1024 whole.

    It has one design and one size, `m=1`. The other arguments are as for NtruOverlay. The last
    public key and the last private key stay in the fabric until it is wiped, as closing does.
    """

    designs = DESIGNS
    default_design = "mlkem"
