"""The two ways to get a call's time: on this board, and from the model."""

import statistics
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing
from functools import partial
from typing import Any, NamedTuple

from ...drivers.host import Host
from ...errors import OverlayError
from ...hardware.boards import PYNQ_Z2
from ...hardware.catalog import Build
from ...mlkem.overlay import MlKemOverlay
from ...ntru.designs import find_design
from ...ntru.libntru.parameter_sets import PARAMETER_SETS
from ...ntru.overlay import NtruOverlay
from ...ntt.overlay import NttOverlay
from ...rsa.overlay import RsaOverlay
from ..benches import ModelBench
from ..counts import FROM_PYTHON, GENERATE, STOCK, counts_of
from ..model import COSTS
from ..scheme_calls import Calls, takes_overlay
from ..schemes import SOFTWARE, Call, counted_calls
from ..stopwatch import WARM_UP, time_each
from ..table import MEASURED, MODELLED
from ..workload import OPERATIONS
from .contenders import NTRUENCRYPT, ROLES, Contender

_OVERLAYS: dict[str, Any] = {
    "ntru": NtruOverlay,
    "ntt": NttOverlay,
    "mlkem": MlKemOverlay,
    "rsa": RsaOverlay,
}


class Timing(NamedTuple):
    """One operation of one set."""

    params: str
    operation: str
    time_us: float
    cycles: float = 0


class Model:
    """A Pynq-Z2. NTRUEncrypt's cycles are simulated now; the others' were, with their counts."""

    timing, board = MODELLED, PYNQ_Z2

    def in_software(self, each: Contender) -> Iterator[Timing]:
        """With `overlay=None`."""
        if each.scheme != NTRUENCRYPT:
            yield from self._counted(each, SOFTWARE)
            return
        for operation in (GENERATE, *OPERATIONS):
            counts = counts_of(COSTS[self.board].arch, STOCK, each.params, operation, FROM_PYTHON)
            yield Timing(each.params, operation, Call(0, 0, counts, ()).microseconds())

    @staticmethod
    def _counted(each: Contender, path: str, clock_mhz: float = 1) -> Iterator[Timing]:
        for operation in ROLES:
            if call := counted_calls().get((each.params, operation, path)):
                yield Timing(each.params, operation, call.microseconds(clock_mhz), call.cycles)

    def through(self, build: Build, clock_mhz: float, served: list[Contender]) -> Iterator[Timing]:
        """With one overlay."""
        simulated = [each.params for each in served if each.scheme == NTRUENCRYPT]
        with closing(ModelBench()) as bench:
            if simulated:
                bench.load(find_design(build.design.name), build.m)
            for name in simulated:
                for operation in OPERATIONS:
                    times = bench.times(self.board, clock_mhz, PARAMETER_SETS[name], operation, 1)
                    yield Timing(name, operation, times.python_call_us, times.cycles)
        for each in served:
            yield from self._counted(each, build.design.name, clock_mhz)


class Stopwatch:
    """The board that this process runs on. A time is the median of `repeats` calls."""

    timing = MEASURED

    def __init__(self, host: Host, repeats: int) -> None:
        self.board, self._host, self._repeats = host.board, host, repeats
        self._calls: dict[str, Calls] = {}

    def _median_us(self, call: Callable[[], object]) -> float:
        return statistics.median(time_each(call, WARM_UP + self._repeats)[WARM_UP:]) / 1000

    def in_software(self, each: Contender) -> Iterator[Timing]:
        """With `overlay=None`. The overlays then get the same keys."""
        self._calls[each.params] = each.calls()
        for operation, call in self._calls[each.params].items():
            yield Timing(each.params, operation, self._median_us(call))

    def _load(self, build: Build, clock_mhz: float) -> AbstractContextManager[Any]:
        kind = _OVERLAYS[build.design.family]
        overlay: AbstractContextManager[Any] = kind.on_host(
            self._host, build.design, build.m, clock_mhz
        )
        return overlay

    def through(self, build: Build, clock_mhz: float, served: list[Contender]) -> Iterator[Timing]:
        """With one overlay."""
        with self._load(build, clock_mhz) as fpga:
            for each in served:
                for operation, call in self._calls[each.params].items():
                    if ROLES[operation] == "private" and call(overlay=fpga) != call():
                        raise OverlayError(f"{build.stem} and software differ on {each.params}")
                    if takes_overlay(call):
                        time_us = self._median_us(partial(call, overlay=fpga))
                        yield Timing(each.params, operation, time_us, fpga.last_cycles)
