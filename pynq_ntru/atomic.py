"""Output files that appear whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from .errors import NtruError, OutputError


@contextmanager
def atomic_output(
    path: str | os.PathLike[str], *, force: bool = False, mode: int = 0o666
) -> Iterator[BinaryIO]:
    """Yield a file that takes the name `path` only if the block ends without an error."""
    target = Path(path)
    exists = f"{target} exists already; use --force (force=True in Python) to replace it"
    if not force and os.path.lexists(target):
        raise OutputError(exists)
    partial = target.parent / f".pynq-ntru-{secrets.token_hex(8)}.part"
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if force:
            partial.replace(target)
        else:
            # Unlike a rename, a link fails if the name was taken in the meantime.
            os.link(partial, target)
    except NtruError:
        raise
    except FileExistsError as error:
        raise OutputError(exists) from error
    except OSError as error:
        raise OutputError(f"cannot write {target}: {error.strerror or error}") from error
    finally:
        if os.path.lexists(partial):
            partial.unlink()
