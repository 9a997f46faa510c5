"""The simulated board's pool of contiguous memory, which `pynq.allocate` draws on."""

import mmap
import threading
import weakref
from typing import Any

import numpy as np
from numpy.typing import DTypeLike
from pynq.buffer import PynqBuffer


class _Buffer(PynqBuffer):  # type: ignore[misc]
    device = None  # pynq assigns to this, which numpy 2's own attribute of that name forbids


class Memory:
    """Pages are touched only when used, so its size costs nothing."""

    ADDRESS = 0x1000_0000
    BYTES = 128 << 20  # as on a PYNQ image

    def __init__(self) -> None:
        self._pages = mmap.mmap(-1, self.BYTES, flags=mmap.MAP_PRIVATE)
        self._lock = threading.Lock()
        self.host_address = np.frombuffer(self._pages, np.uint8).ctypes.data
        self.in_use: dict[int, int] = {}  # each buffer's start and end

    def _reserve(self, size: int) -> int:
        start = 0
        with self._lock:
            for taken, end in sorted(self.in_use.copy().items()):
                if start + size <= taken:
                    break
                start = -(-end // mmap.PAGESIZE) * mmap.PAGESIZE
            if start + size > self.BYTES:
                raise RuntimeError(f"the simulated board has no {size} contiguous bytes left")
            self.in_use[start] = start + size
        return start

    def allocate(self, shape: Any, dtype: DTypeLike, device: Any) -> Any:
        """A zeroed buffer that returns to the pool with its last view."""
        size = max(1, int(np.prod(shape)) * np.dtype(dtype).itemsize)
        start = self._reserve(size)
        block = np.frombuffer(self._pages, np.uint8, size, start)
        block.fill(0)
        weakref.finalize(block, self.in_use.pop, start)
        address = self.ADDRESS + start
        return _Buffer(
            shape, dtype, buffer=block, device=device, device_address=address, coherent=True
        )
