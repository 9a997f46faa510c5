"""FabricOverlay: a design of any family, loaded into the fabric of a board, real or simulated."""

import math
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar, cast

import pynq

from ..arguments import as_flag, as_instance, as_path, look_up
from ..errors import (
    ArgumentError,
    ClockError,
    FailedCheckError,
    NtruError,
    OverlayError,
    OverlayReplacedError,
)
from ..families import family_module
from ..hardware.catalog import find_build, speaking_for
from ..hardware.designs import DESIGNS, Design
from ..hardware.hwh import DOWNLOAD_MHZ, INSTANCE
from ..native.status import REPLACED
from . import lifetime
from .clock import reachable_mhz, safe_mhz, set_clock
from .host import Host, activated, choose_host
from .ip import PacketDriver
from .turns import turn

Driver = TypeVar("Driver", bound=PacketDriver)
Self = TypeVar("Self", bound="FabricOverlay[Any]")
_CLOSED = "this overlay is closed"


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
        raise FailedCheckError(f"the overlay failed its {what}: {error}") from error


@contextmanager
def _asking_pynq(to: str) -> Iterator[None]:
    try:
        yield
    except NtruError:
        raise
    except Exception as error:  # XRT's are of many kinds
        raise OverlayError(f"pynq could not {to}: {error}") from error


class FabricOverlay(pynq.Overlay, Generic[Driver]):  # type: ignore[misc]
    """Loads `design` with `m` units, sets its clock, lends it to one call at a time, and wipes it.

    On a Zynq it downloads a bitstream. Elsewhere, or with `simulate=True`, it runs the same RTL
    under Verilator, on the clocks of `board`. A clock above the bitstream's safe limit needs
    `overclock=True`. A family's subclass narrows `designs`, may name a `default_design`, and adds
    what they compute.
    """

    designs: ClassVar[Mapping[str, Design]] = DESIGNS
    default_design: ClassVar[str | None] = None
    _driver: Driver  # its `fabric` lasts as long as the overlay, and says whether that is open
    _why_closed = _CLOSED

    def __init__(
        self,
        design: str | Design | None = None,
        m: int | None = None,
        clock_mhz: float = DOWNLOAD_MHZ,
        *,
        board: str | None = None,
        simulate: bool | None = None,
        overclock: bool = False,
    ) -> None:
        design = self.default_design if design is None else design
        is_variant = isinstance(design, Design) and design.original.name in self.designs
        found = cast(Design, design) if is_variant else look_up(self.designs, design, "design")
        units, host = found.units(m), choose_host(board, simulate)
        build = speaking_for(find_build(host.board, found, units), simulated=host.simulated)
        self._safe_mhz = safe_mhz(build)
        self._may_overclock = as_flag(overclock, "overclock")
        self._load(host, found, units, clock_mhz)

    @classmethod
    def on_host(
        cls: type[Self], host: Host, design: Design, m: int, clock_mhz: float = DOWNLOAD_MHZ
    ) -> Self:
        """Load whatever `host` gives for `design`. Only a real board has a safe limit here."""
        as_instance(host, "host", Host)  # type: ignore[type-abstract]
        overlay, units = cls.__new__(cls), as_instance(design, "design", Design).units(m)
        overlay._safe_mhz = (
            math.inf if host.simulated else safe_mhz(find_build(host.board, design, units))
        )
        overlay._may_overclock = False
        overlay._load(host, design, units, clock_mhz)
        return overlay

    def _load(self, host: Host, design: Design, m: int, clock_mhz: float) -> None:
        self._host, self._design, self._m = host, design, m
        self._clock_mhz = self._allowed_clock(clock_mhz)
        prepare_driver(design)
        bitstream = host.bitstream(design, m)
        with turn(host.shared_board), activated(host), _asking_pynq("read the overlay"):
            super().__init__(str(bitstream), download=False, device=host.device)
            driver = getattr(self._ip_map, INSTANCE)  # which maps its registers, and reads none
        if not isinstance(driver, PacketDriver):
            raise OverlayError(f"no PacketDriver has {design.vlnv} in its bindto")
        driver.fabric.board = host.shared_board
        self._adopt(cast(Driver, driver))
        self.download()

    def _adopt(self, driver: Driver) -> None:
        self._driver = driver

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
        return int(self._driver.fabric.last_cycles)

    @property
    def overclocked(self) -> bool:
        """Whether the clock was set above the bitstream's safe limit."""
        return self._clock_mhz > self._safe_mhz

    @property
    def _distrusted(self) -> bool:
        """Whether every result must be verified."""
        return self.overclocked or self._design.variant_of is not None

    @property
    def clock_mhz(self) -> float:
        """The fabric clock, read from the clock registers. Setting it never rounds up."""
        with turn(self._host.shared_board), activated(self._host):
            return float(pynq.Clocks.fclk0_mhz)

    @clock_mhz.setter
    def clock_mhz(self, request: float) -> None:
        clock = self._allowed_clock(request)
        with self._turn() as driver, activated(self._host):
            set_clock(self._host.board, clock)
            was_overclocked, self._clock_mhz = self.overclocked, clock
            driver.fabric.overclocked = self._distrusted
            if was_overclocked:
                driver.clear(wipe=False)  # what it has stored may have suffered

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
        dtbo = None if dtbo is None else as_path(dtbo, "dtbo")
        if dtbo and Path(dtbo).is_dir():  # pynq would keep it, and fail at every later download
            raise ArgumentError(f"dtbo must name a file, and {dtbo} is a folder")
        if dtbo and Path(dtbo).is_file():
            dtbo = os.fspath(Path(dtbo).absolute())  # pynq runs in another folder
        self._host.bitstream(self._design, self._m)  # the cache may have been emptied since
        host, driver = self._host, self._driver
        with turn(host.shared_board), activated(host):
            previous = lifetime.latest.get(self.device, self)
            previous._detach()
            previous.timestamp = ""  # even if this download fails, the fabric is no longer its
            lifetime.latest[self.device] = lifetime.wiped_at_exit[self.device] = self
            with _asking_pynq("download the bitstream"):
                host.download(self, partial(super().download, dtbo))
            if host.saw_download():
                raise OverlayReplacedError("another program downloaded at the same time")
            self._why_closed = _CLOSED
            try:
                set_clock(host.board, self._clock_mhz)
                driver.fabric.overclocked = self._distrusted
                driver.attach(host, self._design, self._m)
                self._check_on_loading()
            except BaseException:
                self._detach()
                raise

    def _check_on_loading(self) -> None:
        with _checking("known-answer check"):
            self._driver.check_known_answers()

    def is_loaded(self) -> bool:
        """Whether this overlay is still the last one that was downloaded."""
        return self.timestamp != "" and super().is_loaded() and not self._host.saw_download()

    def explain_closure(self) -> OverlayError:
        """The error for a call that found the overlay closed."""
        if not self.is_loaded():
            return OverlayReplacedError(REPLACED)
        return OverlayError(f"{self._why_closed}; call its download() to load it again")

    def _loaded_driver(self) -> Driver:
        if not (self.is_loaded() and self._driver.fabric.open):
            raise self.explain_closure()
        return self._driver

    @contextmanager
    def _turn(self) -> Iterator[Driver]:
        with turn(self._host.shared_board):
            yield self._loaded_driver()

    @contextmanager
    def call(self) -> Iterator[Driver]:
        """Have the driver to oneself for one call, whose cycles become `last_cycles`."""
        with self._turn() as driver:
            try:
                yield driver
            finally:
                driver.fabric.last_cycles = driver.fabric.cycles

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
        self._driver.detach(still_loaded=self.is_loaded())

    def abandon(self, reason: str) -> None:
        """Close without touching the fabric. Later calls give `reason`."""
        self._why_closed = reason
        self._driver.detach(still_loaded=False)

    def close_before(self, deadline: float | None) -> None:
        """Close, or raise TimeoutError if the fabric is still busy at that `time.monotonic()`."""
        with turn(self._host.shared_board, deadline):
            self._detach()

    def close(self) -> None:
        """Wipe the fabric, unless another overlay has it now, and free the buffers."""
        if self._driver.fabric.open:
            self.close_before(None)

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
