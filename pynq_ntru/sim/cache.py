"""Keeps compiled simulators, so that each is built once."""

import ctypes
import hashlib
import platform
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ..atomic import atomic_output
from ..errors import BuildError
from ..paths import cache_dir
from .progress import Display, show


def _name_for(content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()[:32]}.so"


def _defect(library: Path) -> str | None:
    """Why this process cannot use `library`, if it cannot."""
    if library.name != _name_for(library.read_bytes()):
        return "it is damaged"
    try:
        ctypes.CDLL(str(library))
    except OSError as error:
        return str(error)
    return None


def _acquired_in_a_second(lock: FileLock) -> bool:
    try:
        lock.acquire(timeout=1)
    except Timeout:
        return False
    return True


@contextmanager
def _turn_at(folder: Path, label: str, display: Display) -> Iterator[None]:
    lock = FileLock(folder / "lock")
    try:
        if not _acquired_in_a_second(lock):
            with display(f"Waiting for another process to build the simulator {label}") as tick:
                while not _acquired_in_a_second(lock):
                    tick()
        yield
    finally:
        lock.release()


def cached_library(
    label: str, recipe: object, build: Callable[[], bytes], display: Display = show
) -> Path:
    """The shared library that `build` makes. `repr(recipe)` must cover all that it depends on.

    Only a library that is whole and loads is returned or kept. Any other is built again.
    """
    identity = repr((recipe, platform.machine(), platform.libc_ver())).encode()
    folder = cache_dir() / "simulators" / f"{label}-{hashlib.sha256(identity).hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _turn_at(folder, label, display):
            for library in folder.glob("*.so"):
                if not _defect(library):
                    return library
                library.unlink()
            content = build()
            library = folder / _name_for(content)
            with atomic_output(library, force=True, mode=0o777) as file:
                file.write(content)
            if defect := _defect(library):
                library.unlink()
                raise BuildError(f"the simulator was built, but cannot be loaded: {defect}")
            return library
    except OSError as error:
        raise BuildError(f"the simulator could not be kept in {folder}: {error}") from error
