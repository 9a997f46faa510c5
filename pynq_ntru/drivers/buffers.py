"""The memory that a design's DMA engine reads and writes."""

from collections.abc import Callable
from typing import Any

import pynq

from ..errors import OverlayError
from ..hardware.registers import DMA_ALIGNMENT
from ..native import ffi, lib
from ..native.caller import define_callback


def allocate(device: Any, words: int, *, cacheable: bool) -> Any:
    """A buffer of 64-bit words that the DMA engine can reach."""
    try:
        buffer = pynq.allocate(words, "u8", target=device, cacheable=cacheable)
    except RuntimeError as error:
        raise OverlayError(f"no DMA buffer could be allocated: {error}") from error
    address = int(buffer.device_address)
    if address % DMA_ALIGNMENT or address + buffer.nbytes > 1 << 32:
        raise OverlayError(f"the DMA engine cannot reach a buffer at {address:#x}")
    return buffer


def _sync(method: Callable[[], None]) -> bool:
    try:
        method()
    except RuntimeError as error:
        raise OverlayError(f"a DMA buffer's cache lines could not be synced: {error}") from error
    return True


define_callback("python_flush", lambda context: _sync(ffi.from_handle(context).flush))
define_callback("python_invalidate", lambda context: _sync(ffi.from_handle(context).invalidate))


def describe_cached(native: Any, buffer: Any) -> object:
    """Fill in a `struct cached_buffer`. Keep what this returns for as long."""
    native.words = ffi.cast("uint64_t *", buffer.ctypes.data)
    native.address, native.room = int(buffer.device_address), len(buffer)
    native.flush, native.invalidate = lib.python_flush, lib.python_invalidate
    native.dirty = True  # for all that we know
    handle = native.context = ffi.new_handle(buffer)
    return handle
