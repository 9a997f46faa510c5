"""The pynq driver of the `mlkem` design."""

from ..drivers.kems import KemDriver
from ..native import ffi, lib
from ..native.hashes import load_hashes
from ..native.kem_jobs import check_against_software
from ..native.status import Statuses
from .designs import DESIGNS
from .packets import Refusal


def prepare() -> None:
    """Before a load: the known answers are software's, which needs its hashes."""
    load_hashes()


class MlKemDriver(KemDriver):
    """Its engine takes whole jobs."""

    bindto = tuple(design.vlnv for design in DESIGNS.values())
    statuses = Statuses(refusals=tuple(Refusal))
    self_test_keys = ("params", "decapsulate_cycles")
    engine = lib.KEM_ENGINE_MLKEM
    job_runner = ffi.addressof(lib, "mlkem_run")

    def check_known_answers(self) -> None:
        check_against_software(self, "ML-KEM-512", generate=False)

    def check_thoroughly(self) -> str:
        for check in self.self_tests().values():
            check()
        return "keys, encapsulation, decapsulation and rejection on 3 sets, against software"
