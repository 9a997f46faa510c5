"""The two ways to get a point's times: on a board, and from the simulator and the model."""

import platform
from abc import ABC, abstractmethod

import pynq

from ..errors import OverlayError
from ..hardware.boards import Board
from ..ntru.designs import NtruDesign
from ..ntru.libntru.parameter_sets import ParameterSet
from ..ntru.overlay import NtruOverlay
from .counts import counted_sources
from .model import Activity, model_times
from .stopwatch import Stopwatch, measure_times
from .table import MEASURED, MODELLED
from .times import Times
from .workload import mean_attempts, workload

LOADING_MHZ = 50  # below every bitstream's limit
LONGEST_SIMULATED_BATCH = 96  # a longer one is given as many cycles for each message


class Bench(ABC):
    """Holds one loaded overlay at a time."""

    timing: str
    method: str  # for the provenance column
    _overlay: NtruOverlay | None = None

    def load(self, design: NtruDesign, m: int) -> None:
        """Replace the overlay."""
        self.close()
        self._design, self._m = design, m
        self._overlay = self._open()
        if design.variant_of is not None:
            self._overlay.check_thoroughly()

    def close(self) -> None:
        """Wipe the fabric."""
        overlay, self._overlay = self._overlay, None
        if overlay is not None:
            overlay.close()

    @property
    def overlay(self) -> NtruOverlay:
        """The one that is loaded."""
        assert self._overlay is not None
        return self._overlay

    def _checked_call(self, params: ParameterSet, operation: str, batch: int = 1) -> int:
        """Make one call, compare it with stock libntru's, and return its cycles."""
        with self.overlay.engine() as engine:
            workload(params).run(operation, engine, batch)
        return self.overlay.last_cycles

    def _load_keys(self, params: ParameterSet) -> None:
        self._checked_call(params, "decrypt")

    @abstractmethod
    def _open(self) -> NtruOverlay: ...

    @abstractmethod
    def admit(self, board: Board) -> None:
        """Raise if this bench cannot speak for `board`."""

    @abstractmethod
    def times(
        self, board: Board, clock_mhz: float, params: ParameterSet, operation: str, batch: int
    ) -> Times:
        """Run one point on the loaded overlay."""


class ModelBench(Bench):
    """The RTL's cycles do not depend on the board or the clock, so it runs once for them all."""

    timing = MODELLED

    def __init__(self) -> None:
        self.method = f"RTL under Verilator and instruction counts {counted_sources()[:12]}"
        self._cycles: dict[tuple[NtruDesign, int, ParameterSet, str, int], float] = {}

    def _open(self) -> NtruOverlay:
        return NtruOverlay(self._design, self._m, LOADING_MHZ, simulate=True)

    def admit(self, board: Board) -> None:
        pass

    def _observe(self, params: ParameterSet, operation: str, batch: int) -> Activity:
        """A multiplier takes the same cycles for every attempt, so one is enough there."""
        simulated = min(batch, LONGEST_SIMULATED_BATCH if self._design.whole_scheme else 1)
        run = (self._design, self._m, params, operation, simulated)
        if run not in self._cycles:
            self._load_keys(params)
            self._cycles[run] = self._checked_call(params, operation, simulated) / simulated
        attempts = mean_attempts(params, operation, batch)
        return Activity(self._cycles[run] * attempts, batch, attempts)

    def times(
        self, board: Board, clock_mhz: float, params: ParameterSet, operation: str, batch: int
    ) -> Times:
        activity = self._observe(params, operation, batch)
        return model_times(board, self._design, self._m, clock_mhz, params, operation, activity)


class BoardBench(Bench):
    """The board that this process runs on."""

    timing = MEASURED

    def __init__(self, board: Board, repeats: int) -> None:
        self.method = (
            f"median of {repeats} calls on {platform.machine()} Linux {platform.release()} "
            f"with pynq {pynq.__version__}"
        )
        self._board, self._repeats = board, repeats

    def _open(self) -> NtruOverlay:
        board = self._board.name
        return NtruOverlay(self._design, self._m, LOADING_MHZ, board=board, simulate=False)

    def admit(self, board: Board) -> None:
        here = self._board
        if (board.build_target, board.cpu_mhz) != (here.build_target, here.cpu_mhz):
            raise OverlayError(
                f"this board is a {here.name}; simulate=True models the {board.name}"
            )

    def times(
        self, board: Board, clock_mhz: float, params: ParameterSet, operation: str, batch: int
    ) -> Times:
        self.overlay.clock_mhz = clock_mhz
        self._load_keys(params)
        cycles = self._checked_call(params, operation)
        stopwatch = Stopwatch(workload(params), operation, batch, self._repeats)
        return measure_times(self.overlay, self._design, stopwatch, cycles)
