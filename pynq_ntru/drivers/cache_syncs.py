"""How C has the kernel flush or invalidate a cached DMA buffer. See core/cached_buffer.h."""

import ctypes
from functools import partial
from typing import Any

from pynq.pl_server import xrt_device

from ..errors import OverlayError
from ..native import ffi, lib
from ..native.caller import define_callback


def _sync(name: str, context: Any) -> bool:
    """As the buffer's own method of that name, which would work out its address every time."""
    device, whole_buffer = ffi.from_handle(context)
    try:
        getattr(device, name)(*whole_buffer)
    except RuntimeError as error:
        raise OverlayError(f"a DMA buffer's cache lines could not be synced: {error}") from error
    return True


define_callback("python_flush", partial(_sync, "flush"))
define_callback("python_invalidate", partial(_sync, "invalidate"))


def _syncs_are_xcl_sync_bo(device: Any) -> bool:
    """They are on pynq 3.0. Later ones go through pyxrt, whose buffers C cannot name."""
    return hasattr(xrt_device, "xrt") and all(
        getattr(getattr(device, name), "__func__", None) is getattr(xrt_device.XrtDevice, name)
        for name in ("flush", "invalidate")
    )


def _address(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


def _go_straight_to_xrt(native: Any, buffer: Any) -> tuple[object, ...]:
    """Returns what must be kept alive."""
    device, direct = buffer.device, ffi.new("struct python_xrt_buffer *")
    direct.sync = ffi.cast(ffi.typeof(direct.sync), _address(xrt_device.xrt.libc.xclSyncBO))
    direct.handle = ffi.cast("void *", _address(device.handle))
    direct.number, direct.bytes = buffer.bo, buffer.nbytes
    direct.pynq_device, direct.pynq_handle = id(device), id(device.handle)
    direct.pynq_flush, direct.pynq_invalidate = native.flush, native.invalidate
    direct.pynq_context, native.context = native.context, direct
    native.flush = ffi.addressof(lib, "python_xrt_flush")
    native.invalidate = ffi.addressof(lib, "python_xrt_invalidate")
    return direct, device, device.handle


def describe_cached(native: Any, buffer: Any) -> object:
    """Fill in a `struct cached_buffer`. Keep the buffer, and what this returns, for as long."""
    native.words = ffi.cast("uint64_t *", buffer.ctypes.data)
    native.address, native.room = int(buffer.device_address), len(buffer)
    native.dirty = True  # for all that we know
    native.flush, native.invalidate = lib.python_flush, lib.python_invalidate
    whole_buffer = buffer.bo, buffer.offset, buffer.virtual_address, buffer.nbytes
    context = native.context = ffi.new_handle((buffer.device, whole_buffer))
    if _syncs_are_xcl_sync_bo(buffer.device):
        return context, _go_straight_to_xrt(native, buffer)
    return context
