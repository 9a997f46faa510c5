"""The pynq drivers. They own the packet buffers; the per-word work is in C (native/fabric.c)."""

import secrets
from typing import Any, ClassVar

import numpy as np
import pynq

from .._native import ffi, lib
from ..errors import OverlayError
from ..hardware.designs import DESIGNS, Design
from ..hardware.registers import DMA_ALIGNMENT, IDENTITY, OFFSETS, version_of
from ..libntru.caller import raise_for
from .host import Host

# Buffers that a stuck DMA engine may yet write to, and that must therefore never be reused.
_quarantine: list[Any] = []


class NtruDriver(pynq.DefaultIP):  # type: ignore[misc]
    """What every design's driver does."""

    design: ClassVar[Design]
    buffer_words: ClassVar[int] = lib.MULTIPLIER_PACKET_WORDS

    def __init__(self, description: dict[str, Any]) -> None:
        super().__init__(description)
        self.fabric = ffi.new("struct fabric *")
        self._buffers: list[Any] = []

    def _new_buffer(self) -> tuple[Any, int]:
        """Room for a packet, and the address at which the fabric sees it."""
        raise NotImplementedError

    def attach(self, host: Host, m: int) -> None:
        """Check that the fabric holds this design, and claim it."""
        expected = {"IDENTITY": IDENTITY, "VERSION": version_of(self.design), "UNITS": m}
        for name, value in expected.items():
            found = self.read(OFFSETS[name])
            if found != value:
                raise OverlayError(
                    f"the fabric does not hold {self.design.stem(m)}: "
                    f"its {name} register reads {found:#x}, not {value:#x}"
                )
        fabric = self.fabric
        fabric.design, fabric.units, fabric.buffer_words = self.design.code, m, self.buffer_words
        request, fabric.request_address = self._new_buffer()
        response, fabric.response_address = self._new_buffer()
        self._buffers = [request, response]
        fabric.request = ffi.cast("uint64_t *", request.ctypes.data)
        fabric.response = ffi.cast("uint64_t *", response.ctypes.data)
        self._connection = host.connect(fabric, self.mmio)
        fabric.owner = secrets.randbits(32) | 1
        self.write(OFFSETS["OWNER"], fabric.owner)
        self.clear(wipe=False)

    def clear(self, *, wipe: bool) -> None:
        """Reset the fabric. A wipe also zeroes its memories and our buffers."""
        status = lib.fabric_clear(self.fabric, wipe)
        if wipe:
            self._zero_buffers()
        raise_for(status, self.fabric)

    def _zero_buffers(self) -> None:
        for buffer in self._buffers:
            buffer.fill(0)

    def detach(self, *, still_loaded: bool) -> None:
        """Wipe the fabric if it is still ours, and give the buffers back."""
        if not self._buffers:
            return
        if still_loaded and lib.fabric_clear(self.fabric, True) == lib.STATUS_TIMEOUT:
            _quarantine.extend(self._buffers)
        self._zero_buffers()
        self._buffers = []  # pynq frees a buffer with its last reference
        self._connection = None


class LiteDriver(NtruDriver):
    """Packets go through registers, so its buffers are ordinary memory."""

    design = DESIGNS["lite"]
    bindto = (design.vlnv,)

    def _new_buffer(self) -> tuple[Any, int]:
        return np.zeros(self.buffer_words, np.uint64), 0


class StreamDriver(NtruDriver):
    """Packets go by DMA. The buffers are uncached, so no call has a cache to flush."""

    design = DESIGNS["stream"]
    bindto = (design.vlnv,)

    def _new_buffer(self) -> tuple[Any, int]:
        try:
            buffer = pynq.allocate(self.buffer_words, "u8", target=self.device, cacheable=False)
        except RuntimeError as error:
            raise OverlayError(f"no DMA buffer could be allocated: {error}") from error
        address = int(buffer.device_address)
        if address % DMA_ALIGNMENT or address + buffer.nbytes > 1 << 32:
            raise OverlayError(f"the DMA engine cannot reach a buffer at {address:#x}")
        return buffer, address


class SvesDriver(StreamDriver):
    """The same DMA engine, with room for a batch in one transfer."""

    design = DESIGNS["sves"]
    bindto = (design.vlnv,)
    buffer_words = 1 << 18
