"""Output files that appear whole or not at all."""

import errno
import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .arguments import as_flag, as_path
from .errors import NtruError, OutputError
from .key_guard import spare_key_at

StrPath = str | os.PathLike[str]

_NO_HARD_LINKS = (errno.EPERM, errno.EOPNOTSUPP, errno.ENOSYS)  # FAT, exFAT, many network shares


def _taken(path: StrPath) -> OutputError:
    return OutputError(f"{path} exists already; use --force (force=True in Python) to replace it")


@contextmanager
def _writing(path: StrPath) -> Iterator[None]:
    try:
        yield
    except NtruError:
        raise
    except FileExistsError as error:
        raise _taken(path) from error
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror or error}") from error


def _is_stream(path: StrPath) -> bool:
    """Whether `path` is the likes of /dev/null or a FIFO, which keeps nothing to overwrite."""
    try:
        mode = Path(path).stat().st_mode
    except FileNotFoundError:
        return False
    return stat.S_ISCHR(mode) or stat.S_ISFIFO(mode)


def _resolve(path: StrPath, force: bool, *, renews_key: bool = False) -> Path:
    """The name to give the finished file. A symbolic link stays, and its target is replaced."""
    target = Path(os.path.realpath(path))
    if target.is_dir() or os.fspath(path).rpartition(os.sep)[2] in ("", os.curdir, os.pardir):
        raise OutputError(f"cannot write {os.fspath(path)!r}: it names a folder")
    if target.exists() and not target.is_file():
        raise OutputError(f"cannot write {path}: it is not a regular file")
    if not renews_key or Path(path).is_symlink():  # a link leads to a key of another name
        spare_key_at(path)
    if not force and os.path.lexists(path):
        raise _taken(path)
    return target


def _hidden_beside(target: Path, suffix: str) -> Path:
    return target.parent / f".pynq-ntru-{os.urandom(8).hex()}.{suffix}"


def _sync_folder(folder: Path) -> None:
    """Make a new name outlast a power cut, where the file system offers that."""
    with suppress(OSError), ExitStack() as cleanup:
        descriptor = os.open(folder, os.O_RDONLY)
        cleanup.callback(os.close, descriptor)
        os.fsync(descriptor)


class _Draft:
    """A file on its way to `target`.

    Where the file system allows, it has no name until it is complete, so that not even a power
    cut leaves part of it behind.
    """

    def __init__(self, target: Path, mode: int, cleanup: ExitStack) -> None:
        self.target, self._name = target, _hidden_beside(target, "part")
        try:
            self._descriptors = Path("/proc/self/fd").resolve(strict=True)
            descriptor = os.open(target.parent, os.O_WRONLY | os.O_TMPFILE, mode)
        except OSError:
            from .scratch import removed_if_killed  # not above: it is slow to import

            cleanup.enter_context(removed_if_killed(self._name))
            descriptor = os.open(self._name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
        self.file = os.fdopen(descriptor, "wb")
        cleanup.callback(self._close)

    def sync(self) -> None:
        self.file.flush()
        os.fsync(self.file.fileno())

    def publish(self, force: bool) -> None:
        if not self._name.exists():
            descriptor = self.file.fileno()
            # Only with a dir_fd does Python call linkat, which follows the link in /proc.
            name = self._name if force else self.target
            os.link(self._descriptors / str(descriptor), name, src_dir_fd=descriptor)
            if not force:
                return
        if force:
            self._name.replace(self.target)
            return
        try:
            # Unlike a rename, a link fails if the name was taken in the meantime.
            os.link(self._name, self.target)
        except OSError as error:
            if error.errno not in _NO_HARD_LINKS:
                raise
            self._claim_and_rename()

    def _claim_and_rename(self) -> None:
        self.target.touch(exist_ok=False)
        try:
            self._name.replace(self.target)
        except BaseException:
            self.target.unlink()
            raise

    def withdraw(self) -> None:
        with suppress(FileNotFoundError):
            if os.path.samestat(self.target.stat(), os.fstat(self.file.fileno())):
                self.target.unlink()

    def _close(self) -> None:
        with suppress(OSError):  # a flush that fails here has failed before, or no longer matters
            self.file.close()
        self._name.unlink(missing_ok=True)


@contextmanager
def atomic_output(path: StrPath, *, force: bool = False, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Yield a file that takes the name `path` only if the block ends without an error.

    A character device or a FIFO is written to as it is. Not even `force` replaces a private key.
    """
    path, force = as_path(path, "path"), as_flag(force, "force")
    with _writing(path), ExitStack() as cleanup:
        if _is_stream(path):
            yield cleanup.enter_context(open(path, "wb"))
            return
        draft = _Draft(_resolve(path, force), mode, cleanup)
        yield draft.file
        draft.sync()
        spare_key_at(draft.target)  # one may have come meanwhile
        draft.publish(force)
        _sync_folder(draft.target.parent)


def write_together(
    files: Sequence[tuple[StrPath, bytes, int]],
    *,
    force: bool = False,
    old_key: StrPath | None = None,
) -> None:
    """Write each (path, content, mode), or leave all as they were.

    Old files leave, last first, before new ones come, first first. So even a power cut never
    leaves old beside new, nor a later file without the earlier ones. `old_key` is the one path
    at which `force` may replace a private key.
    """
    with _writing(" and ".join(os.fspath(path) for path, _, _ in files)), ExitStack() as cleanup:
        drafts: list[_Draft] = []
        for path, content, mode in files:
            target = _resolve(path, force, renews_key=path == old_key)
            if any(draft.target == target for draft in drafts):
                raise OutputError(f"cannot write {path}: it is a link to another of these files")
            drafts.append(_Draft(target, mode, cleanup))
            drafts[-1].file.write(content)
            drafts[-1].sync()
        old = {draft.target: _hidden_beside(draft.target, "old") for draft in drafts if force}
        try:
            for target, aside in reversed(old.items()):
                with suppress(FileNotFoundError):
                    target.rename(aside)
            for draft in drafts:
                draft.publish(force=False)
                _sync_folder(draft.target.parent)
        except BaseException:
            for draft in reversed(drafts):
                draft.withdraw()
            for target, aside in old.items():
                with suppress(FileNotFoundError):
                    aside.rename(target)
            raise
        for aside in old.values():
            aside.unlink(missing_ok=True)
