"""The pynq driver of the `ntt` design."""

from collections.abc import Callable, Mapping
from functools import partial

from ..drivers.ip import PacketDriver
from . import known_answers
from .computations import STATUSES
from .designs import DESIGNS
from .ring import Ring

# The others are made of these.
ENGINE_RINGS = (Ring(256, 3329), Ring(256, 7681), *(Ring(n, 12289) for n in (256, 512, 1024)))


class NttDriver(PacketDriver):
    """Checks the engine."""

    bindto = tuple(design.vlnv for design in DESIGNS.values())
    statuses = STATUSES

    def check_known_answers(self) -> None:
        known_answers.check_product(self, ENGINE_RINGS[0])

    def _check_ring(self, ring: Ring) -> None:
        known_answers.check_instructions(self, ring)
        known_answers.check_ring(self, ring)

    def check_thoroughly(self) -> str:
        for check in self.self_tests().values():
            check()
        return f"every instruction in {len(ENGINE_RINGS)} rings, against numpy"

    def self_tests(self) -> Mapping[str, Callable[[], object]]:
        return {f"n={ring.n} q={ring.q}": partial(self._check_ring, ring) for ring in ENGINE_RINGS}
