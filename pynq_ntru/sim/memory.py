"""The simulated board's pool of contiguous memory, which `pynq.allocate` draws on."""

import mmap
import threading
import weakref
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray
from pynq.buffer import PynqBuffer


class _Buffer(PynqBuffer):  # type: ignore[misc]
    device = None  # pynq assigns to this, which numpy 2's own attribute of that name forbids


class Cache:
    """The processor's view of a cacheable buffer, as unhelpful as a real cache may ever be.

    It holds every line, so it sees nothing that the fabric writes until it is invalidated, and
    memory sees nothing that it holds until it is flushed. A line that was left dirty is evicted at
    the worst time: over what the fabric has just written.
    """

    LINE_BYTES = 32  # a Cortex-A9's

    def __init__(self, memory: NDArray[np.uint8]) -> None:
        self.memory = memory
        self.view = np.frombuffer(mmap.mmap(-1, len(memory), flags=mmap.MAP_PRIVATE), np.uint8)
        self._when_clean = self.view.copy()
        self.flushes = self.invalidations = 0

    def flush(self) -> None:
        """Write all lines to memory."""
        self.flushes += 1
        self.memory[:] = self._when_clean[:] = self.view

    def invalidate(self) -> None:
        """Fetch all lines from memory again."""
        self.invalidations += 1
        lines = np.arange(len(self.view)) // self.LINE_BYTES
        dirty = np.isin(lines, lines[self.view != self._when_clean])
        self.memory[dirty] = self.view[dirty]
        self.view[:] = self._when_clean[:] = self.memory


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

    def allocate(self, shape: Any, dtype: DTypeLike, device: Any, cacheable: bool = False) -> Any:
        """A zeroed buffer that returns to the pool with its last view.

        A cacheable one has its `Cache` as its `bo`, for the device to flush and invalidate.
        """
        size = max(1, int(np.prod(shape)) * np.dtype(dtype).itemsize)
        start = self._reserve(size)
        block = np.frombuffer(self._pages, np.uint8, size, start)
        block.fill(0)
        weakref.finalize(block, self.in_use.pop, start)
        cache = Cache(block) if cacheable else None
        return _Buffer(
            shape,
            dtype,
            buffer=cache.view if cache else block,
            device=device,
            device_address=self.ADDRESS + start,
            bo=cache,
            coherent=not cacheable,
        )
