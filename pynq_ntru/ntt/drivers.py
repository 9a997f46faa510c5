"""The pynq driver of the `ntt` design."""

from collections.abc import Callable, Mapping
from functools import partial

from ..drivers.kems import KemDriver
from ..native import kem_jobs, lib
from ..native.hashes import load_hashes
from . import known_answers
from .computations import STATUSES
from .designs import DESIGNS
from .ring import ENGINE_RINGS, Ring

_A_KEM_FOR_EACH_RING = ("ML-KEM-512", "Kyber512-R1", "NewHope512", "NewHope1024")


def prepare() -> None:
    """Before a load: the KEMs hash on the processor."""
    load_hashes()


class NttDriver(KemDriver):
    """The KEMs leave their keys in its slots."""

    bindto = tuple(design.vlnv for design in DESIGNS.values())
    statuses = STATUSES
    engine = lib.KEM_ENGINE_NTT

    def check_known_answers(self) -> None:
        known_answers.check_product(self, Ring(256, 3329))

    def check_thoroughly(self) -> str:
        for ring in ENGINE_RINGS:
            known_answers.check_ring(self, ring)
        for name in _A_KEM_FOR_EACH_RING:
            kem_jobs.check_against_software(self, name)
        rings, kems = len(ENGINE_RINGS), len(_A_KEM_FOR_EACH_RING)
        return f"every instruction in {rings} rings, against numpy; {kems} KEMs, against software"

    def self_tests(self) -> Mapping[str, Callable[[], object]]:
        check_ring = partial(known_answers.check_ring, self)
        rings = {f"n={ring.n} q={ring.q}": partial(check_ring, ring) for ring in ENGINE_RINGS}
        return {**rings, **super().self_tests()}
