"""FabricOverlay: a design of any family, loaded into the fabric of a board, real or simulated."""

import atexit
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ClassVar, Generic, TypeVar, cast

import pynq

from ..arguments import look_up
from ..errors import ClockError, NtruError, OverlayError, OverlayReplacedError
from ..families import family_module
from ..hardware.catalog import find_build
from ..hardware.designs import DESIGNS, Design
from ..hardware.hwh import DOWNLOAD_MHZ, INSTANCE
from ..native.status import REPLACED
from .clock import reachable_mhz, safe_mhz, set_clock
from .host import Host, choose_host
from .ip import PacketDriver
from .turns import turn

Driver = TypeVar("Driver", bound=PacketDriver)
Self = TypeVar("Self", bound="FabricOverlay[Any]")

# Each device's last overlay, to be wiped before the next download and at exit.
_latest: dict[Any, "FabricOverlay[Any]"] = {}


@atexit.register
def _close_all() -> None:
    for overlay in list(_latest.values()):
        overlay.close()


def prepare_driver(design: Design) -> None:
    """Import its driver, for pynq to bind, and raise now if that lacks something that it needs."""
    drivers = family_module(design.family, "drivers")
    if hasattr(drivers, "prepare"):
        drivers.prepare()


@contextmanager
def _checking(what: str) -> Iterator[None]:
    try:
        yield
    except NtruError as error:
        raise OverlayError(f"the overlay failed its {what}: {error}") from error


class FabricOverlay(pynq.Overlay, Generic[Driver]):  # type: ignore[misc]
    """Loads `design` with `m` units, sets its clock, lends it to one call at a time, and wipes it.

    On a Zynq it downloads a bitstream. Elsewhere, or with `simulate=True`, it runs the same RTL
    under Verilator, on the clocks of `board`. A clock above the bitstream's safe limit needs
    `overclock=True`. A family's subclass narrows `designs`, and adds what they compute.
    """

    designs: ClassVar[Mapping[str, Design]] = DESIGNS
    _driver: Driver | None = None  # None while closed

    def __init__(
        self,
        design: str,
        m: int | None = None,
        clock_mhz: float = DOWNLOAD_MHZ,
        *,
        board: str | None = None,
        simulate: bool | None = None,
        overclock: bool = False,
    ) -> None:
        found = look_up(self.designs, design, "design")
        units, host = found.units(m), choose_host(board, simulate)
        self._safe_mhz = safe_mhz(find_build(host.board, found, units))
        self._may_overclock = overclock
        self._load(host, found, units, clock_mhz)

    @classmethod
    def on_host(
        cls: type[Self], host: Host, design: Design, m: int, clock_mhz: float = DOWNLOAD_MHZ
    ) -> Self:
        """Load whatever `host` gives for `design`. Only a real board has a safe limit here."""
        overlay, units = cls.__new__(cls), design.units(m)
        overlay._safe_mhz = (
            math.inf if host.simulated else safe_mhz(find_build(host.board, design, units))
        )
        overlay._may_overclock = False
        overlay._load(host, design, units, clock_mhz)
        return overlay

    def _load(self, host: Host, design: Design, m: int, clock_mhz: float) -> None:
        self._host, self._design, self._m, self._cycles = host, design, m, 0
        self._clock_mhz = self._allowed_clock(clock_mhz)
        prepare_driver(design)
        bitstream = host.bitstream(design, m)
        with turn(host):
            host.activate()
            super().__init__(str(bitstream), download=False, device=host.device)
        self.download()

    @property
    def design(self) -> str:
        """The design's name."""
        return self._design.name

    @property
    def m(self) -> int:
        """The number of arithmetic units."""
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
            driver = getattr(self._ip_map, INSTANCE)
            if not isinstance(driver, PacketDriver):
                raise OverlayError(f"no PacketDriver has {self._design.vlnv} in its bindto")
            self._driver = cast(Driver, driver)
            try:
                driver.attach(self._host, self._design, self._m)
                with _checking("known-answer check"):
                    driver.check_known_answers()
            except BaseException:
                self._detach()
                raise

    def is_loaded(self) -> bool:
        """Whether this overlay is still the last one that was downloaded."""
        downloaded = self.timestamp != "" and super().is_loaded()
        return downloaded and self._mark == self._host.download_mark()

    def _loaded_driver(self) -> Driver:
        if not self.is_loaded():
            raise OverlayReplacedError(REPLACED)
        if self._driver is None:
            raise OverlayError("this overlay is closed; call its download() to load it again")
        return self._driver

    @contextmanager
    def _turn(self) -> Iterator[Driver]:
        with turn(self._host):
            yield self._loaded_driver()

    @contextmanager
    def call(self) -> Iterator[Driver]:
        """Have the driver to oneself for one call, whose cycles become `last_cycles`."""
        with self._turn() as driver:
            try:
                yield driver
            finally:
                self._cycles = driver.fabric.cycles

    def check_known_answers(self) -> None:
        """Repeat the check that loading made. Raises OverlayError."""
        with self.call() as driver, _checking("known-answer check"):
            driver.check_known_answers()

    def check_thoroughly(self) -> str:
        """Check all that the design does, and say what was run. Raises OverlayError."""
        with self.call() as driver, _checking("thorough check"):
            return driver.check_thoroughly()

    def soft_reset(self) -> None:
        """Bring the fabric to idle, and have it forget what it was given."""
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

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getattr__(self, name: str) -> Any:
        if name == INSTANCE:
            return self._loaded_driver()
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def __repr__(self) -> str:
        where = f"{'simulated ' if self.simulated else ''}{self.board}"
        what = f"{self.design}, M={self.m}, {self._clock_mhz:.4g} MHz"
        return f"<{type(self).__name__} {what}, on a {where}>"
