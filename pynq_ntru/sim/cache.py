"""Keeps compiled simulators, so that each is built once."""

import ctypes
import hashlib
import platform
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from ..atomic import atomic_output
from ..errors import BuildError
from ..paths import cache_dir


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


def cached_library(label: str, recipe: object, build: Callable[[], bytes]) -> Path:
    """The shared library that `build` makes. `repr(recipe)` must cover all that it depends on.

    Only a library that is whole and loads is returned or kept. Any other is built again.
    """
    identity = repr((recipe, platform.machine(), platform.libc_ver())).encode()
    folder = cache_dir() / "simulators" / f"{label}-{hashlib.sha256(identity).hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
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
