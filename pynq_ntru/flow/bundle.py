"""A finished build as three plain files, to be carried from a PC to a board."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from ..atomic import write_together
from ..errors import FileFormatError, OutputError
from ..hardware.catalog import MAX_BITSTREAM_BYTES, Build, sha256, store
from ..key_guard import spare_key_at


@dataclass(frozen=True)
class Bundle:
    """A build with its files, not yet in any catalog."""

    build: Build
    bit: bytes
    hwh: bytes

    def install(self, folder: Path) -> Build:
        """Add it to the manifest in `folder`."""
        build = replace(self.build, folder=folder)
        store(build, self.bit, self.hwh)
        return build

    def export(self, folder: Path, *, force: bool = False) -> None:
        """Write the `.bit`, the `.hwh`, and the manifest's entry as `.json`."""
        entry = json.dumps(self.build.to_entry(), indent=2).encode() + b"\n"
        targets = export_paths(folder, self.build.stem, force=force)
        folder.mkdir(parents=True, exist_ok=True)
        files = zip(targets, (self.bit, self.hwh, entry), strict=True)
        write_together([(path, data, 0o666) for path, data in files], force=force)

    @classmethod
    def read(cls, entry_path: Path) -> "Bundle":
        """Read back what `export` wrote, and check it."""
        try:
            build = Build.from_entry(json.loads(read_limited(entry_path)), entry_path.parent)
        except ValueError as error:
            raise FileFormatError(f"{entry_path} does not describe a build: {error}") from error
        contents = []
        for suffix, checksum in ((".bit", build.sha256), (".hwh", build.hwh_sha256)):
            path = entry_path.with_suffix(suffix)
            contents.append(read_limited(path))
            if sha256(contents[-1]) != checksum:
                raise FileFormatError(f"{path} is not the file that {entry_path.name} describes")
        return cls(build, *contents)


def export_paths(folder: Path, stem: str, *, force: bool) -> list[Path]:
    """The files of an export. Asked before a build too, so that none is run in vain."""
    if folder.exists() and not folder.is_dir():
        raise OutputError(f"{folder} is a file, not a folder")
    targets = [folder / f"{stem}{suffix}" for suffix in (".bit", ".hwh", ".json")]
    for path in targets:
        spare_key_at(path)
        if path.exists() and not force:
            raise OutputError(f"{path} exists already; use --force to replace it")
    return targets


def read_limited(path: Path) -> bytes:
    """A file of a build; anything larger than a bitstream is refused unread."""
    try:
        if path.stat().st_size > MAX_BITSTREAM_BYTES:
            raise FileFormatError(f"{path} is too large to be part of a build")
        return path.read_bytes()
    except OSError as error:
        raise FileFormatError(f"cannot read {path}: {error.strerror}") from error
