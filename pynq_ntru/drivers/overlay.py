"""NtruOverlay: a design loaded into the fabric of a board, real or simulated."""

import atexit
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pynq
from numpy.typing import ArrayLike

from .._native import lib
from ..errors import ClockError, OverlayError, OverlayReplacedError
from ..hardware.catalog import find_build
from ..hardware.designs import find_design
from ..hardware.hwh import DOWNLOAD_MHZ, INSTANCE
from ..libntru.batches import Engine
from ..libntru.caller import REPLACED
from ..libntru.library import load_libntru
from ..ring import Coefficients, as_operands
from .clock import reachable_mhz, safe_mhz, set_clock
from .host import choose_host
from .ip import NtruDriver
from .known_answers import check_known_answers
from .multiply import multiply
from .turns import turn

# Each device's last overlay, to be wiped before the next download and at exit.
_latest: dict[Any, "NtruOverlay"] = {}


@atexit.register
def _close_all() -> None:
    for overlay in list(_latest.values()):
        overlay.close()


class NtruOverlay(pynq.Overlay):  # type: ignore[misc]
    """Loads `design` ("lite", "stream" or "sves") with `m` add/subtract units.

    On a Zynq it downloads a bitstream. Elsewhere, or with `simulate=True`, it runs the same RTL
    under Verilator, on the clocks of `board`. A clock above the bitstream's safe limit needs
    `overclock=True`, and every result is then checked against software.

    Closing the overlay, as `with` does, wipes the fabric. Its registers are at `.ntru`.
    """

    _driver: NtruDriver | None = None  # None while closed

    def __init__(
        self,
        design: str = "stream",
        m: int | None = None,
        clock_mhz: float = DOWNLOAD_MHZ,
        *,
        board: str | None = None,
        simulate: bool | None = None,
        overclock: bool = False,
    ) -> None:
        self._design = find_design(design)
        self._m = self._design.units(m)
        self._host = choose_host(board, simulate)
        self._safe_mhz = safe_mhz(find_build(self._host.board, self._design, self._m))
        self._may_overclock = overclock
        self._clock_mhz = self._allowed_clock(clock_mhz)
        self._cycles = 0
        load_libntru()
        bitstream = self._host.bitstream(self._design, self._m)
        with turn(self._host):
            self._host.activate()
            super().__init__(str(bitstream), download=False, device=self._host.device)
        self.download()

    @property
    def design(self) -> str:
        """The design's name."""
        return self._design.name

    @property
    def m(self) -> int:
        """The number of add/subtract units."""
        return self._m

    @property
    def board(self) -> str:
        """The name of the board, real or simulated."""
        return self._host.board.name

    @property
    def simulated(self) -> bool:
        """False only on a real board."""
        return self._host.simulated

    @property
    def last_cycles(self) -> int:
        """Fabric cycles of the last call, from the counter in the RTL."""
        return self._cycles

    @property
    def overclocked(self) -> bool:
        """Whether the clock was set above the bitstream's safe limit."""
        return self._clock_mhz > self._safe_mhz

    @property
    def clock_mhz(self) -> float:
        """The fabric clock, read from the clock registers. Setting it never rounds up."""
        with turn(self._host):
            self._host.activate()
            return float(pynq.Clocks.fclk0_mhz)

    @clock_mhz.setter
    def clock_mhz(self, request: float) -> None:
        clock = self._allowed_clock(request)
        with self._turn() as driver:
            self._host.activate()
            set_clock(self._host.board, clock)
            if self.overclocked:
                driver.clear(wipe=False)  # what it has stored may have suffered
            self._clock_mhz = clock

    def _allowed_clock(self, request: float) -> float:
        clock = reachable_mhz(self._host.board, request)
        if clock > self._safe_mhz and not self._may_overclock:
            raise ClockError(
                f"{self._design.stem(self._m)} is safe up to {self._safe_mhz:.1f} MHz, "
                f"not at {clock:.1f}; overclock=True allows it, with every result verified"
            )
        return clock

    def download(self, dtbo: str | None = None) -> None:
        """Load the design, set its clock, and check its identity and some known answers."""
        with turn(self._host):
            _latest.get(self.device, self)._detach()
            _latest[self.device] = self
            self._host.activate()
            try:
                super().download(dtbo)
            except OSError as error:
                raise OverlayError(f"the bitstream could not be downloaded: {error}") from error
            self._mark = self._host.download_mark()
            set_clock(self._host.board, self._clock_mhz)
            self._driver = driver = getattr(self._ip_map, INSTANCE)
            try:
                driver.attach(self._host, self._m)
                check_known_answers(driver.fabric)
            except BaseException:
                self._detach()
                raise

    def is_loaded(self) -> bool:
        """Whether this overlay is still the last one that was downloaded."""
        downloaded = self.timestamp != "" and super().is_loaded()
        return downloaded and self._mark == self._host.download_mark()

    def _loaded_driver(self) -> NtruDriver:
        if not self.is_loaded():
            raise OverlayReplacedError(REPLACED)
        if self._driver is None:
            raise OverlayError("this overlay is closed; call its download() to load it again")
        return self._driver

    @contextmanager
    def _turn(self) -> Iterator[NtruDriver]:
        with turn(self._host):
            yield self._loaded_driver()

    @contextmanager
    def _engine(self, verify: bool = False) -> Iterator[Engine]:
        with self._turn() as driver:
            try:
                yield Engine(lib.ENGINE_FABRIC, driver.fabric, bool(verify) or self.overclocked)
            finally:
                self._cycles = driver.fabric.cycles

    def multiply(self, big: ArrayLike, ternary: ArrayLike) -> Coefficients:
        """The cyclic product mod 2048 of two length-N arrays, the second of -1, 0 and 1."""
        operands = as_operands(big, ternary)
        with self._engine() as engine:
            return multiply(engine, *operands)

    def soft_reset(self) -> None:
        """Bring the fabric to idle, and have it forget its key."""
        with self._turn() as driver:
            driver.clear(wipe=False)

    def wipe(self) -> None:
        """Write zeros over every memory in the fabric, and over the packet buffers."""
        with self._turn() as driver:
            driver.clear(wipe=True)

    def _detach(self) -> None:
        driver, self._driver = self._driver, None
        if driver is not None:
            driver.detach(still_loaded=self.is_loaded())

    def close(self) -> None:
        """Wipe the fabric, unless another overlay has it now, and free the buffers."""
        with turn(self._host):
            self._detach()

    free = close  # pynq's name for it

    def __enter__(self) -> "NtruOverlay":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getattr__(self, name: str) -> Any:
        if name == INSTANCE:
            return self._loaded_driver()
        raise AttributeError(f"an NtruOverlay has no attribute {name!r}")

    def __repr__(self) -> str:
        where = f"{'simulated ' if self.simulated else ''}{self.board}"
        return f"<NtruOverlay {self.design}, M={self.m}, {self._clock_mhz:.4g} MHz, on a {where}>"
