"""Debian's ARM builds of libntru and Python, and our C compiled to run beside them."""

import os
import platform
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock

from .private_apt import unpacked, unpacked_with_dependencies

ROOT = Path(__file__).resolve().parents[1]
NATIVE = ROOT / "pynq_ntru" / "native"
TRIPLETS = {"armhf": "arm-linux-gnueabihf", "arm64": "aarch64-linux-gnu"}
QEMU = {"armhf": ("qemu-arm", "cortex-a9"), "arm64": ("qemu-aarch64", "cortex-a53")}
# The optimization and dialect that native/build.py uses.
C_FLAGS = ("-O2", "-std=gnu11", "-D_GNU_SOURCE", f"-I{NATIVE}")

# Ubuntu serves ARM from another host. Jammy is the release under the PYNQ images.
_KEYRING = "[signed-by=/usr/share/keyrings/ubuntu-archive-keyring.gpg]"
_UBUNTU_PORTS = f"deb {_KEYRING} http://ports.ubuntu.com/ubuntu-ports jammy main universe"

_PYTHON_PACKAGES = """
    libntru-0.5 libpython3-dev python3-cffi python3-cryptography python3-filelock python3-ipython
    python3-jsonschema python3-magic python3-nest-asyncio python3-numpy python3-pkg-resources
    python3-platformdirs python3-pydantic python3-setuptools python3-tqdm libgmp10
"""
_COMPRESSORS = ("zlib1g", "libzstd1")
# Image 3.0.1's, but for pynqmetadata, whose release of the time Python 3.11 cannot import.
_PYNQ = "pynq==3.0.1 pynqmetadata==0.1.9 pynqutils==0.1.1"


def native_files(family: str, pattern: str = "*.c") -> list[Path]:
    """The C of one family, and that of the platform under it."""
    return [path for name in ("core", family) for path in sorted((NATIVE / name).glob(pattern))]


def _source() -> str:
    return _UBUNTU_PORTS if "UBUNTU_CODENAME" in platform.freedesktop_os_release() else ""


def sysroot(arch: str) -> Path:
    """A tree under build/ that holds the distribution's libntru for `arch`, fetched once."""
    return unpacked("libntru-0.5", ROOT / "build" / "arm" / arch, arch, _source())


def openssl_folders(arch: str) -> list[Path]:
    """Where the distribution's libcrypto for `arch` is, and what newer ones link it with."""
    query = ["dpkg-query", "--search", "*/libcrypto.so.3"]
    openssl = subprocess.check_output(query, text=True).partition(":")[0]  # its name varies
    folder = ROOT / "build" / "arm" / f"{arch}-openssl"
    trees = (unpacked(each, folder / each, arch, _source()) for each in (openssl, *_COMPRESSORS))
    return [tree / "usr" / "lib" / TRIPLETS[arch] for tree in trees]


def python_sysroot(arch: str) -> Path:
    """A larger tree, in which the distribution's Python for `arch` can import pynq and us."""
    folder = ROOT / "build" / "arm" / f"{arch}-python"
    tree = unpacked_with_dependencies(_PYTHON_PACKAGES.split(), folder, arch, _source())
    packages = tree / "usr/lib/python3/dist-packages"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
    pip += [f"--target={packages}", *_PYNQ.split()]
    with FileLock(folder / "lock"):
        if not (packages / "pynq").exists():
            subprocess.run(pip, env={**os.environ, "PYNQ_BUILD_ARCH": "none"}, check=True)
    return tree


def libntru_package(arch: str) -> Path:
    """The Debian package that `sysroot` was unpacked from."""
    return max(sysroot(arch).parent.glob("libntru-0.5_*.deb"))


def libntru_path(arch: str) -> Path:
    """The library itself."""
    return sysroot(arch) / "usr" / "lib" / TRIPLETS[arch] / "libntru-0.5.so"


def cross_compile(
    arch: str, sources: Iterable[Path], output: Path, flags: Iterable[str] = ()
) -> None:
    """Compile and link `sources` for `arch`."""
    command = [f"{TRIPLETS[arch]}-gcc", *C_FLAGS, *map(os.fspath, sources), *flags]
    subprocess.run([*command, "-o", os.fspath(output)], check=True)


def qemu_command(arch: str, tree: Path | None = None) -> list[str]:
    """What runs a program for `arch` on the board's processor."""
    emulator, cpu = QEMU[arch]
    return [emulator, "-cpu", cpu, "-L", os.fspath(tree or f"/usr/{TRIPLETS[arch]}")]
