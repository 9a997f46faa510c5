"""The pynq driver of the `ntt` design."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..drivers.ip import PacketDriver
from ..native import ffi, kem_jobs, lib
from ..native.hashes import load_hashes
from . import known_answers
from .computations import STATUSES
from .designs import DESIGNS
from .ring import ENGINE_RINGS, Ring

_A_KEM_FOR_EACH_RING = ("ML-KEM-512", "Kyber512-R1", "NewHope512", "NewHope1024")


def prepare() -> None:
    """Before a load: the KEMs hash on the processor."""
    load_hashes()


class NttDriver(PacketDriver):
    """Keeps track of the keys that the KEMs have left in the slots."""

    bindto = tuple(design.vlnv for design in DESIGNS.values())
    statuses = STATUSES

    def __init__(self, description: dict[str, Any]) -> None:
        super().__init__(description)
        link = {"fabric": self.fabric, "engine": lib.KEM_ENGINE_NTT}
        self.kem_link = ffi.new("struct kem_link *", link)

    def exchange(self, request: ArrayLike, response_words: int, cycles: int) -> NDArray[np.uint64]:
        self.kem_link.held = [0] * len(self.kem_link.held)  # it may write to any slot
        return super().exchange(request, response_words, cycles)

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
        check_kem = partial(kem_jobs.check_against_software, self)
        rings = {f"n={ring.n} q={ring.q}": partial(check_ring, ring) for ring in ENGINE_RINGS}
        return rings | {name: partial(check_kem, name) for name in kem_jobs.sets_served_by(self)}
