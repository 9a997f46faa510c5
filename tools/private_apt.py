"""Fetching Debian packages, of any architecture or release, without installing them."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock


def unpacked(package: str, folder: Path, arch: str | None = None, source: str = "") -> Path:
    """The files of `package`, fetched into `folder` once, from the system's sources or `source`."""
    folder.mkdir(parents=True, exist_ok=True)
    tree = folder / "root"
    with FileLock(folder / "lock"):
        if not tree.exists():
            apt = _private_apt(folder / "apt", arch, source)
            # A third-party source may lack this architecture; only the download has to work.
            subprocess.run([*apt, "update"], check=False)
            subprocess.run([*apt, "download", package], cwd=folder, check=True)
            archive = max(folder.glob(f"{package}_*.deb"))
            subprocess.run(["dpkg-deb", "--extract", archive, folder / "partial"], check=True)
            (folder / "partial").rename(tree)
    return tree


def unpacked_with_dependencies(
    packages: Sequence[str], folder: Path, arch: str, source: str = ""
) -> Path:
    """A tree of `packages` and all that they need, fetched once. None of their scripts is run."""
    folder.mkdir(parents=True, exist_ok=True)
    tree = folder / "root"
    with FileLock(folder / "lock"):
        if not tree.exists():
            apt = _private_apt(folder / "apt", arch, source)
            subprocess.run([*apt, "update"], check=False)
            install = ["install", "--download-only", "--no-install-recommends", *packages]
            subprocess.run([*apt, *install], check=True)
            for archive in (folder / "apt" / "archives").glob("*.deb"):
                subprocess.run(["dpkg-deb", "--extract", archive, folder / "partial"], check=True)
            (folder / "partial").rename(tree)
    return tree


def _private_apt(folder: Path, arch: str | None, source: str) -> list[str]:
    """An apt with its own lists in `folder`, which leaves the system's alone."""
    (folder / "lists" / "partial").mkdir(parents=True, exist_ok=True)
    (folder / "status").touch()
    options = {
        "APT::Sandbox::User": "root",
        "Dir::State::Lists": folder / "lists",
        "Dir::State::Status": folder / "status",
        "Dir::Cache": folder,
    }
    if arch:
        options |= {"APT::Architecture": arch, "APT::Architectures": arch}
    if source:
        (folder / "sources.list").write_text(f"{source}\n")
        options |= {"Dir::Etc::SourceList": folder / "sources.list", "Dir::Etc::SourceParts": "-"}
    return ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in options.items())]
