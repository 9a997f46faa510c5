"""A build's working folder, and its reports of progress."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import BuildError
from ..scratch import scratch_folder

Progress = Callable[[str], None]  # is told of each step as it starts


def quiet(_step: str) -> None:
    """The Progress that shows nothing."""


def timed_progress() -> Progress:
    """A Progress that prints each step with the time since this call."""
    start = time.monotonic()

    def show(step: str) -> None:
        minutes, seconds = divmod(int(time.monotonic() - start), 60)
        with suppress(OSError):  # a build outlasts its terminal under nohup
            print(f"[{minutes:2}:{seconds:02}] {step}", file=sys.stderr, flush=True)

    return show


@contextmanager
def work_folder(keep: Path | None) -> Iterator[Path]:
    """The folder `keep`, or else a temporary one that stays only if the build fails."""
    if keep is not None:
        claim_folder(keep)
        try:
            lock = FileLock(keep / ".lock").acquire(timeout=0)
        except Timeout:
            raise BuildError(f"another build is running in {keep}") from None
        with lock:
            yield keep.resolve()
        return
    with scratch_folder(kept_after=(BuildError,)) as work:
        try:
            yield work
        except BuildError as error:
            raise BuildError(f"{error}\nThe logs are in {work}") from error


def claim_folder(folder: Path) -> None:
    """Make `folder` ours to write in, unless it holds files that no build of ours put there."""
    marker = folder / ".pynq-ntru"
    if folder.exists() and not marker.exists() and (folder.is_file() or any(folder.iterdir())):
        raise BuildError(f"{folder} holds other files; name a new or an empty folder")
    folder.mkdir(parents=True, exist_ok=True)
    marker.touch()
