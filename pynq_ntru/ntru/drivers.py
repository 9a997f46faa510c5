"""The pynq driver of the NTRU designs."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, cast

from ..drivers.host import Host
from ..drivers.ip import PacketDriver
from ..hardware.designs import Design
from ..native import ffi, kem_jobs, lib, pke_calls
from . import known_answers
from .batches import Engine
from .designs import DESIGNS, NtruDesign
from .libntru.library import load_libntru
from .libntru.parameter_sets import PARAMETER_SETS
from .status import STATUSES


def prepare() -> None:
    """Before a load: even the known answers need libntru."""
    load_libntru()


def _engine_kind(design: NtruDesign) -> int:
    if design.engines > 1:
        return int(lib.NTRU_ENGINE_ARRAY)
    return int(lib.NTRU_ENGINE_SVES if design.whole_scheme else lib.NTRU_ENGINE_MULTIPLIER)


class NtruDriver(PacketDriver):
    """Keeps track of the key that the fabric holds, and gives the engine that batches run on."""

    bindto = tuple(design.vlnv for design in DESIGNS.values())
    design: NtruDesign
    statuses = STATUSES
    self_test_keys = ("params", "decrypt_cycles")

    def __init__(self, description: dict[str, Any]) -> None:
        super().__init__(description)
        self.link = ffi.new("struct ntru_link *", {"fabric": self.fabric})
        self.kem_link = ffi.new("struct kem_link *", {"fabric": self.fabric})

    def attach(self, host: Host, design: Design, m: int) -> None:
        self.link.engine = _engine_kind(cast(NtruDesign, design))
        is_multiplier = self.link.engine == lib.NTRU_ENGINE_MULTIPLIER
        self.kem_link.engine = lib.KEM_ENGINE_TERNARY if is_multiplier else 0
        super().attach(host, design, m)

    def engine(self, *, verify: bool = False) -> Engine:
        """As much of the scheme in the fabric as the design can take, for whoever has the turn."""
        return Engine(self.link.engine, self.link, verify)

    def check_known_answers(self) -> None:
        known_answers.check_briefly(self.engine())
        if self.design.engines > 1:
            known_answers.check_pipeline(self.engine(), self.design.engines)

    def check_thoroughly(self) -> str:
        return known_answers.check_thoroughly(self.engine(), self.design)

    def self_tests(self) -> Mapping[str, Callable[[], object]]:
        check = partial(known_answers.check_set, self.engine(), self.design.engines)
        return {name: partial(check, name) for name in PARAMETER_SETS} | self._other_schemes()

    def _other_schemes(self) -> dict[str, Callable[[], object]]:
        if not self.kem_link.engine:
            return {}
        checks: dict[str, Any] = dict.fromkeys(pke_calls.SETS, pke_calls.check_against_software)
        checks |= dict.fromkeys(kem_jobs.sets_served_by(self), kem_jobs.check_against_software)
        return {name: partial(check, self, name) for name, check in checks.items()}
