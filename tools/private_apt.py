"""Fetching one Debian package, of any architecture or release, without installing it."""

import subprocess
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
