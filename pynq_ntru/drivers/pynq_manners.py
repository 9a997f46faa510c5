"""Using pynq on a real board so that the user's own overlays work afterwards, in any process."""

import asyncio
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pynq
from pynq.pl_server import global_state

from ..native import lib
from ..scratch import scratch_folder


def find_devices() -> list[Any]:
    """pynq's devices, from any thread. pynq itself would remember a failed search for good."""
    try:
        asyncio.get_event_loop()
    except RuntimeError:  # a device asks for one, and a worker thread has none
        asyncio.set_event_loop(asyncio.new_event_loop())
    devices = vars(pynq.Device).get("_devices")
    try:
        if not devices:
            _forget_devices()
            devices = pynq.Device.devices
        return list(devices)
    finally:
        if not devices:
            _forget_devices()


def _forget_devices() -> None:
    if "_devices" in vars(pynq.Device):
        del pynq.Device._devices


def forget_missing_bitstream() -> None:
    """pynq 3.0 reopens the last bitstream before it parses any other, and fails if that is gone."""
    try:
        if global_state.global_state_file_exists():
            global_state.load_global_state()
    except FileNotFoundError:
        global_state.clear_global_state()


@contextmanager
def recorded_truly(overlay: Any) -> Iterator[None]:
    """Around a download: pynq's files then describe it, and do not depend on our cache."""
    # pynq records nothing of metadata that came from its cache, and writes a `.bin` only once.
    vars(overlay.parser).pop("_from_cache", None)
    overlay.binfile_name = ""
    try:
        yield
    finally:
        if overlay.firmware_path and global_state.global_state_file_exists():
            state = global_state.load_global_state()
            if state.bitfile_name == overlay.bitfile_name:
                state.bitfile_name = os.fspath(overlay.firmware_path)
                global_state.save_global_state(state)


def run_in_scratch_folder(work: Callable[[], None]) -> None:
    """From 3.1 on, a download writes `loaded.xclbin` into the working folder.

    A thread can have a working folder of its own, which leaves the user's threads theirs.
    """
    outcome: Future[None] = Future()

    def run(folder: Path) -> None:
        try:
            lib.board_thread_chdir(os.fsencode(folder))  # if refused, pynq does as it always has
            work()
            outcome.set_result(None)
        except BaseException as error:
            outcome.set_exception(error)

    with scratch_folder() as folder:
        threading.Thread(target=run, args=(folder,)).start()
        try:
            outcome.result()
        finally:
            outcome.exception()  # after Ctrl-C too, the turn is kept until the download is over
