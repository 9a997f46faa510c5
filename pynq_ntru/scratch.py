"""Temporary files and folders that go even if this process is killed.

A library may not take over its user's signal handlers, and SIGKILL has none. So a shell waits on a
pipe from this process, which the kernel closes however the process ends.
"""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# The second try is for a tool that was still writing there as it died.
_JANITOR = """
trap '' HUP INT TERM
read -r _
command -p rm -rf -- "$1" || { command -p sleep 1; command -p rm -rf -- "$1"; }
"""


@contextmanager
def removed_if_killed(path: Path) -> Iterator[None]:
    """Have `path`, which need not exist yet, removed if this process dies within the block."""
    with subprocess.Popen(
        ["/bin/sh", "-c", _JANITOR, "pynq-ntru-janitor", path.absolute()],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as janitor:
        try:
            yield
        finally:
            janitor.kill()


@contextmanager
def scratch_folder(
    parent: Path | None = None, *, kept_after: tuple[type[Exception], ...] = ()
) -> Iterator[Path]:
    """A private folder for the block. Only an error of a kind in `kept_after` leaves it behind."""
    folder = Path(parent or tempfile.gettempdir(), f"pynq-ntru-{os.urandom(8).hex()}").absolute()
    keep = False
    with removed_if_killed(folder):
        try:
            folder.mkdir(mode=0o700)
            yield folder
        except kept_after:
            keep = True
            raise
        finally:
            if not keep:
                _remove(folder)


def _remove(folder: Path) -> None:
    try:
        shutil.rmtree(folder)
    except (OSError, KeyboardInterrupt) as error:  # a dying tool's last file, or a second Ctrl-C
        shutil.rmtree(folder, ignore_errors=True)
        if isinstance(error, KeyboardInterrupt):
            raise
