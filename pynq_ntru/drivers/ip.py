"""The pynq driver that every design's derives from. The per-word work is in native/core/."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import numpy as np
import pynq
from numpy.typing import ArrayLike, NDArray

from ..arguments import as_integer
from ..errors import OverlayError
from ..hardware.designs import Design
from ..hardware.registers import IDENTITY, OFFSETS, version_of
from ..native import ffi, lib
from ..native.caller import Caller
from ..native.status import Statuses
from .buffers import allocate
from .cache_syncs import describe_cached
from .host import Host

# Buffers that a stuck DMA engine may yet write to, and that must therefore never be reused.
_quarantine: list[Any] = []


def describe_to_c(fabric: Any, design: Design, m: int, request: Any, response: Any) -> None:
    """Fill in a `struct fabric`, but for the way to its registers. Keep the buffers for as long."""
    fabric.has_dma, fabric.units, fabric.wipe_cycles = design.has_dma, m, design.wipe_cycles
    fabric.buffer_words = min(len(request), len(response))
    fabric.request = ffi.cast("uint64_t *", request.ctypes.data)
    fabric.response = ffi.cast("uint64_t *", response.ctypes.data)
    if design.has_dma:
        fabric.request_address = int(request.device_address)
        fabric.response_address = int(response.device_address)


class PacketDriver(pynq.DefaultIP):  # type: ignore[misc]
    """Owns the packet buffers. A family's subclass gives `bindto` and the two checks."""

    statuses: ClassVar[Statuses] = Statuses()
    self_test_keys: ClassVar[tuple[str, str]] = ("name", "cycles")  # of a case, in the report

    def __init__(self, description: dict[str, Any]) -> None:
        super().__init__(description)
        self.fabric = ffi.new("struct fabric *")
        self._buffers: list[Any] = []
        self.cached_buffers: list[Any] = []
        self._handles: list[object] = []

    def check_known_answers(self) -> None:
        """Raise unless the fabric gets a few answers right. Every load runs this: keep it short."""
        raise NotImplementedError

    def check_thoroughly(self) -> str:
        """Raise unless all that the design does is right, and say in a few words what was run."""
        raise NotImplementedError

    def self_tests(self) -> Mapping[str, Callable[[], object]]:
        """The cases of `pynq-ntru selftest`, by name. Each raises if it fails."""
        return {"all": self.check_thoroughly}

    def _new_buffer(self) -> Any:
        words = self.design.buffer_words
        if not self.design.has_dma:
            return np.zeros(words, np.uint64)
        return allocate(self.device, words, cacheable=False)  # so that no short call has to sync

    def _attach_cached_buffers(self) -> None:
        words, natives = self.design.cached_words, self.fabric.cached
        self.cached_buffers = [allocate(self.device, words, cacheable=True) for _ in natives]
        self._handles = list(map(describe_cached, natives, self.cached_buffers))

    def attach(self, host: Host, design: Design, m: int) -> None:
        """Check that the fabric holds this design, and claim it."""
        expected = {"IDENTITY": IDENTITY, "VERSION": version_of(design), "UNITS": m}
        for name, value in expected.items():
            found = self.read(OFFSETS[name])
            if found != value:
                raise OverlayError(
                    f"the fabric does not hold {design.stem(m)}: "
                    f"its {name} register reads {found:#x}, not {value:#x}"
                )
        self.design, fabric = design, self.fabric
        self._buffers = [self._new_buffer(), self._new_buffer()]
        describe_to_c(fabric, design, m, *self._buffers)
        if design.cached_words:
            self._attach_cached_buffers()
        self._connection = host.connect(fabric, self.mmio)
        fabric.owner = secrets.randbits(32) | 1
        self.write(OFFSETS["OWNER"], fabric.owner)
        self.clear(wipe=False)
        fabric.open = True

    def exchange(self, request: ArrayLike, response_words: int, cycles: int) -> NDArray[np.uint64]:
        """Send 64-bit words, and return the `response_words` that come before the trailer.

        `cycles` is about how long the engine needs, and sets the timeout.
        """
        if not self._buffers:
            raise OverlayError("this driver's overlay is closed")
        words, room = np.array(request, np.uint64).ravel(), self.design.buffer_words
        as_integer(len(words), "a request's number of words", 1, room)
        response = np.empty(as_integer(response_words, "response_words", 0, room - 1), np.uint64)
        caller = Caller()
        status = lib.fabric_call(
            self.fabric,
            caller.native,
            ffi.from_buffer("uint64_t[]", words),
            len(words),
            ffi.from_buffer("uint64_t[]", response),
            len(response),
            as_integer(cycles, "cycles", 0, 1 << 48),
        )
        self.statuses.raise_for(status, self.fabric)
        return response

    def clear(self, *, wipe: bool) -> None:
        """Reset the fabric. A wipe also zeroes its memories and our buffers."""
        status = lib.fabric_clear(self.fabric, wipe)
        if wipe:
            self._zero_buffers()
        self.statuses.raise_for(status, self.fabric)

    def _zero_buffers(self) -> None:
        for buffer in self._buffers:
            buffer.fill(0)
        for native in self.fabric.cached:
            self.statuses.raise_for(lib.cached_buffer_erase(ffi.addressof(native)))

    def detach(self, *, still_loaded: bool) -> None:
        """Wipe the fabric if it is still ours, and give the buffers back."""
        if not self._buffers:
            return
        self.fabric.open = False
        if still_loaded and lib.fabric_clear(self.fabric, True) == lib.STATUS_TIMEOUT:
            _quarantine.extend(self._buffers + self.cached_buffers)
        try:
            self._zero_buffers()
        finally:
            # pynq frees a buffer with its last reference.
            self.fabric.cached = [{"used": False} for _ in self.fabric.cached]
            self._buffers, self.cached_buffers, self._handles = [], [], []
            self._connection = None
