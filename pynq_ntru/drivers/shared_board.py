"""What processes on one real board need to live together: a lock, and news of downloads."""

import mmap
import os
import secrets
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import OverlayError
from ..native import ffi, lib

DEVICE_TREE_OVERLAYS = Path("/sys/kernel/config/device-tree/overlays")
_BLIND = (
    "this kernel does not report downloads. If another program loads an overlay while this one is "
    "open, the next call may freeze the board"
)


class SharedBoard:
    """Fills a C `struct board`. A process has one, and a forked child makes it its own."""

    def __init__(self, fpga_manager: Path) -> None:
        self._fpga_manager = fpga_manager
        self._last_process = ffi.from_buffer("uint32_t[]", mmap.mmap(-1, mmap.PAGESIZE))
        self.native = ffi.new(
            "struct board *", {"lock": -1, "downloads": -1, "last_process": self._last_process}
        )
        self._join()
        os.register_at_fork(after_in_child=self._join)

    def _join(self) -> None:
        # A lock belongs to its descriptor, so an inherited one would not keep the parent out.
        try:
            lock = os.open(self._fpga_manager, os.O_RDONLY)
        except OSError as error:
            raise OverlayError(f"cannot open {self._fpga_manager}: {error.strerror}") from error
        self._replace("lock", lock)
        self.native.process = secrets.randbits(32)

    def _replace(self, field: str, descriptor: int) -> None:
        last = getattr(self.native, field)
        setattr(self.native, field, descriptor)
        if last >= 0:
            os.close(last)

    @contextmanager
    def own_download(self) -> Iterator[None]:
        """Around our download. Any other is noticed from here on, even one that overlaps it.

        Whatever pynq has cached, it must write to the FPGA manager's `firmware` to load anything.
        """
        watch = lib.board_watch_firmware(os.fsencode(self._fpga_manager / "firmware"))
        if watch < 0:
            raise OverlayError(f"inotify cannot watch for downloads: {os.strerror(ffi.errno)}")
        self._replace("downloads", watch)
        yield
        if not lib.board_skip_own_download(watch):
            warnings.warn(_BLIND, RuntimeWarning, stacklevel=1)
        # Where there is no such folder, nothing can be loaded through it.
        lib.board_watch_folder(watch, os.fsencode(DEVICE_TREE_OVERLAYS))

    def saw_download(self) -> bool:
        """Whether anyone has begun a download since ours."""
        return bool(lib.board_saw_download(self.native))
