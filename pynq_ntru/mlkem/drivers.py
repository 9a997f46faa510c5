"""The pynq driver of the `mlkem` design."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..drivers.ip import PacketDriver
from ..native import ffi, lib
from ..native.hashes import load_hashes
from ..native.kem_jobs import check_against_software, sets_served_by
from ..native.status import Statuses
from .designs import DESIGNS
from .packets import Refusal


def prepare() -> None:
    """Before a load: the known answers are software's, which needs its hashes."""
    load_hashes()


class MlKemDriver(PacketDriver):
    """Gives `pynq_ntru.kem` its link to the engine, which notes the keys that are loaded."""

    bindto = tuple(design.vlnv for design in DESIGNS.values())
    statuses = Statuses(refusals=tuple(Refusal))
    self_test_keys = ("params", "decapsulate_cycles")

    def __init__(self, description: dict[str, Any]) -> None:
        super().__init__(description)
        run = ffi.addressof(lib, "mlkem_run")
        self.kem_link = ffi.new("struct kem_link *", (self.fabric, lib.KEM_ENGINE_MLKEM, run))

    def exchange(self, request: ArrayLike, response_words: int, cycles: int) -> NDArray[np.uint64]:
        self.kem_link.held = [0, 0]  # the request may load another key
        return super().exchange(request, response_words, cycles)

    def check_known_answers(self) -> None:
        check_against_software(self, "ML-KEM-512", generate=False)

    def check_thoroughly(self) -> str:
        for check in self.self_tests().values():
            check()
        return "keys, encapsulation, decapsulation and rejection on 3 sets, against software"

    def self_tests(self) -> Mapping[str, Callable[[], object]]:
        return {name: partial(check_against_software, self, name) for name in sets_served_by(self)}
