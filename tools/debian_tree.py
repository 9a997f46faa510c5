"""A fresh Debian in a folder, and commands that run inside it. Both need root.

python -m tools.debian_tree make /var/tmp/trixie trixie --include make
python -m tools.debian_tree run /var/tmp/trixie --bind . /src --cwd /src -- make demo
"""

import argparse
import os
import shlex
import subprocess
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

# The host's authorities go in too, or pip would not work behind a proxy that signs for itself.
_HOST_AUTHORITIES = "/etc/ssl/certs/ca-certificates.crt"
_AUTHORITIES = "/run/host-authorities.crt"
_ENVIRONMENT = {
    "PATH": "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
    "HOME": "/root",
    "LANG": "C.UTF-8",
    "DEBIAN_FRONTEND": "noninteractive",
    **dict.fromkeys(
        ("PIP_CERT", "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "MAMBA_SSL_VERIFY"), _AUTHORITIES
    ),
}
_UNPACK = """set -e
APT_CONFIG=$MMDEBSTRAP_APT_CONFIG apt-get -qq install --download-only {}
for package in "$1"/var/cache/apt/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar -x -C "$1" --keep-directory-symlink --skip-old-files
done
chroot "$1" ldconfig"""


@dataclass(frozen=True)
class DebianTree:
    """Of the host, a command in it sees only the kernel, the network and what is bound."""

    root: Path

    @classmethod
    def make(
        cls,
        root: Path,
        suite: str,
        packages: Iterable[str] = (),
        arch: str | None = None,
        unpacked: Sequence[str] = (),
    ) -> "DebianTree":
        """Install apt and `packages` into the new folder `root`. A foreign `arch` needs qemu.

        The packages in `unpacked` only have their files put in place, and dpkg does not know of
        them. That spares qemu from decompressing and byte-compiling them.
        """
        if root.exists():
            raise FileExistsError(f"{root} exists, and so would not be fresh")
        # A host that installs from a dated snapshot has these settings, and the tree needs them.
        query = ["apt-config", "dump", "Acquire::Check-Valid-Until", "Acquire::Check-Date"]
        settings = subprocess.check_output(query, text=True).splitlines()
        options = [f"--aptopt={setting}" for setting in settings]
        options += [f"--include={package}" for package in packages]
        options += [f"--architectures={arch}"] if arch else []
        options += [f"--customize-hook={_UNPACK.format(shlex.join(unpacked))}"] if unpacked else []
        root.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=f".{root.name}-", dir=root.parent) as scratch:
            partial = Path(scratch, "tree")
            bootstrap = ["mmdebstrap", "--mode=root", "--variant=apt", "--dpkgopt=force-unsafe-io"]
            subprocess.run([*bootstrap, *options, suite, os.fspath(partial)], check=True)
            partial.rename(root)
        return cls(root)

    def command(
        self,
        arguments: Sequence[str | Path],
        *,
        binds: Mapping[Path, str] | None = None,
        cwd: str = "/root",
        env: Mapping[str, str] | None = None,
        network: bool = True,
    ) -> list[str]:
        """The command line that runs `arguments` inside. `binds` maps the host's folders in."""
        line = ["bwrap", "--die-with-parent", "--unshare-pid", "--bind", os.fspath(self.root), "/"]
        line += ["--proc", "/proc", "--dev", "/dev", "--ro-bind", "/sys", "/sys"]
        line += ["--ro-bind", _HOST_AUTHORITIES, _AUTHORITIES, "--chdir", cwd, "--clearenv"]
        line += [] if network else ["--unshare-net"]
        for outside, inside in (binds or {}).items():
            line += ["--bind", os.fspath(outside.resolve()), inside]
        for name, value in {**_ENVIRONMENT, **(env or {})}.items():
            line += ["--setenv", name, value]
        return [*line, "--", *map(str, arguments)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    actions = parser.add_subparsers(dest="action", required=True)
    make, run = actions.add_parser("make"), actions.add_parser("run")
    make.add_argument("root", type=Path)
    make.add_argument("suite")
    make.add_argument("--include", nargs="+", default=[], metavar="PACKAGE")
    make.add_argument("--arch")
    run.add_argument("root", type=Path)
    run.add_argument("--bind", nargs=2, action="append", default=[], metavar=("OUTSIDE", "INSIDE"))
    run.add_argument("--cwd", default="/root")
    run.add_argument("--offline", action="store_true")
    run.add_argument("command", nargs="+")
    given = parser.parse_args()
    if given.action == "make":
        DebianTree.make(given.root, given.suite, given.include, given.arch)
        return
    binds = {Path(outside): inside for outside, inside in given.bind}
    tree = DebianTree(given.root)
    line = tree.command(given.command, binds=binds, cwd=given.cwd, network=not given.offline)
    os.execvp(line[0], line)


if __name__ == "__main__":
    main()
