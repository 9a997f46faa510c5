"""XRT's buffers, as pynq 3.0 reaches them through its C library and later ones through pyxrt."""

import ctypes
import errno
import itertools
import weakref
from types import SimpleNamespace

TO_DEVICE, FROM_DEVICE = range(2)
PYXRT = SimpleNamespace(
    xclBOSyncDirection=SimpleNamespace(
        XCL_BO_SYNC_BO_TO_DEVICE=TO_DEVICE, XCL_BO_SYNC_BO_FROM_DEVICE=FROM_DEVICE
    )
)
_C_ARGUMENTS = ctypes.c_void_p, ctypes.c_uint, ctypes.c_int, ctypes.c_size_t, ctypes.c_size_t


class BufferObject(int):
    """A number to the C library, and an object to pyxrt."""

    def sync(self, direction):
        if self.xrt.sync(self.xrt.address, self, direction, self.memory.nbytes, 0):
            raise RuntimeError("sync failed")


class Xrt:
    """Keeps the arguments of every sync in `syncs`, and refuses the next `refusals`."""

    def __init__(self):
        self.handle = ctypes.pointer(ctypes.c_void_p())  # as pynq's xclOpen gives it
        self.address = ctypes.addressof(self.handle.contents)
        self.syncs, self.refusals = [], 0
        self._memories, self._numbers = weakref.WeakValueDictionary(), itertools.count(1)

    def serve(self, library):
        """Stand behind xrt.c."""
        self._callback = ctypes.CFUNCTYPE(ctypes.c_int, *_C_ARGUMENTS)(self.sync)
        hook = ctypes.c_void_p.in_dll(library, "xrt_on_sync")
        hook.value = ctypes.cast(self._callback, ctypes.c_void_p).value

    def adopt(self, memory):
        buffer = BufferObject(next(self._numbers))
        buffer.xrt, buffer.memory = self, memory
        self._memories[int(buffer)] = memory
        return buffer

    def sync(self, handle, number, direction, size, offset):
        self.syncs.append((handle, int(number), direction, size, offset))
        memory, refuses = self._memories.get(number), self.refusals > 0
        self.refusals -= refuses
        if refuses or memory is None or (handle, size, offset) != (self.address, memory.nbytes, 0):
            return -errno.EINVAL
        if not memory.coherent:
            {TO_DEVICE: memory.bo.flush, FROM_DEVICE: memory.bo.invalidate}[direction]()
        return 0
