"""What the designs share whose engines keep the keys of `pynq_ntru.kem` between calls."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..native import ffi
from ..native.kem_engine import KemEngine
from ..native.kem_jobs import check_against_software, sets_served_by
from .ip import PacketDriver
from .overlay import FabricOverlay


class KemDriver(PacketDriver):
    """Owns the link through which C reaches the engine, and notes which keys that holds."""

    engine: ClassVar[int]  # these two are the link's `engine` and `run`
    job_runner: ClassVar[Any] = ffi.NULL

    def __init__(self, description: dict[str, Any]) -> None:
        super().__init__(description)
        self.kem_link = ffi.new("struct kem_link *", (self.fabric, self.engine, self.job_runner))

    def exchange(self, request: ArrayLike, response_words: int, cycles: int) -> NDArray[np.uint64]:
        self.kem_link.held = [0] * len(self.kem_link.held)  # the request may overwrite any key
        return super().exchange(request, response_words, cycles)

    def self_tests(self) -> Mapping[str, Callable[[], object]]:
        return {name: partial(check_against_software, self, name) for name in sets_served_by(self)}


Driver = TypeVar("Driver", bound=KemDriver)


class KemOverlay(FabricOverlay[Driver], KemEngine):
    """An `overlay=` for `pynq_ntru.kem`."""

    def _adopt(self, driver: Driver) -> None:
        super()._adopt(driver)
        self._serve_kems(driver.kem_link)
