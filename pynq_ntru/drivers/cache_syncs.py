"""How C has the kernel flush or invalidate a cached DMA buffer. See core/cached_buffer.h."""

import ctypes
from collections.abc import Callable
from typing import Any

from pynq.pl_server import xrt_device

from ..errors import OverlayError
from ..native import ffi, lib
from ..native.caller import define_callback


def _sync(method: Callable[[], None]) -> bool:
    try:
        method()
    except RuntimeError as error:
        raise OverlayError(f"a DMA buffer's cache lines could not be synced: {error}") from error
    return True


define_callback("python_flush", lambda context: _sync(ffi.from_handle(context).flush))
define_callback("python_invalidate", lambda context: _sync(ffi.from_handle(context).invalidate))


def _has_xrts_syncs(device: Any) -> bool:
    """A board's device has, under every pynq that we know. The simulated one has its own."""
    return (hasattr(xrt_device, "xrt") or hasattr(xrt_device, "pyxrt")) and all(
        getattr(getattr(device, name), "__func__", None) is getattr(xrt_device.XrtDevice, name)
        for name in ("flush", "invalidate")
    )


def _address(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


def _describe_xcl(native: Any, buffer: Any) -> object:
    device = buffer.device
    native.sync = ffi.cast(ffi.typeof(native.sync), _address(xrt_device.xrt.libc.xclSyncBO))
    native.handle = ffi.cast("void *", _address(device.handle))
    native.number, native.bytes = buffer.bo, buffer.nbytes
    native.pynq_device, native.pynq_handle = id(device), id(device.handle)
    return device, device.handle


def _describe_pyxrt(native: Any, buffer: Any) -> object:
    known, sync = xrt_device.pyxrt.xclBOSyncDirection, buffer.bo.sync
    directions = known.XCL_BO_SYNC_BO_TO_DEVICE, known.XCL_BO_SYNC_BO_FROM_DEVICE
    native.sync, native.directions = id(sync), list(map(id, directions))
    return sync, directions


def _go_straight_to_xrt(native: Any, buffer: Any) -> object:
    direct = ffi.new("struct python_xrt_buffer *")
    direct.pynq_flush, direct.pynq_invalidate = native.flush, native.invalidate
    direct.pynq_buffer, native.context = native.context, direct
    native.flush = ffi.addressof(lib, "python_xrt_flush")
    native.invalidate = ffi.addressof(lib, "python_xrt_invalidate")
    if hasattr(xrt_device, "pyxrt"):
        return direct, _describe_pyxrt(direct.pyxrt, buffer)
    return direct, _describe_xcl(direct.xcl, buffer)


def describe_cached(native: Any, buffer: Any) -> object:
    """Fill in a `struct cached_buffer`. Keep what this returns for as long: C points into it."""
    native.words = ffi.cast("uint64_t *", buffer.ctypes.data)
    native.address, native.room = int(buffer.device_address), len(buffer)
    native.flush, native.invalidate = lib.python_flush, lib.python_invalidate
    native.dirty = True  # for all that we know
    handle = native.context = ffi.new_handle(buffer)
    if _has_xrts_syncs(buffer.device):
        return handle, _go_straight_to_xrt(native, buffer)
    return handle
