"""Debian's ARM builds of libntru, and our C compiled to run beside them."""

import os
import platform
import subprocess
from collections.abc import Iterable
from pathlib import Path

from .private_apt import unpacked

ROOT = Path(__file__).resolve().parents[1]
NATIVE = ROOT / "pynq_ntru" / "native"
TRIPLETS = {"armhf": "arm-linux-gnueabihf", "arm64": "aarch64-linux-gnu"}
QEMU = {"armhf": ("qemu-arm", "cortex-a9"), "arm64": ("qemu-aarch64", "cortex-a53")}
# The optimization and dialect that native/build.py uses.
C_FLAGS = ("-O2", "-std=gnu11", "-D_GNU_SOURCE", f"-I{NATIVE}")

# Ubuntu serves ARM from another host. Jammy is the release under the PYNQ images.
_KEYRING = "[signed-by=/usr/share/keyrings/ubuntu-archive-keyring.gpg]"
_UBUNTU_PORTS = f"deb {_KEYRING} http://ports.ubuntu.com/ubuntu-ports jammy universe"


def native_files(family: str, pattern: str = "*.c") -> list[Path]:
    """The C of one family, and that of the platform under it."""
    return [path for name in ("core", family) for path in sorted((NATIVE / name).glob(pattern))]


def sysroot(arch: str) -> Path:
    """A tree under build/ that holds the distribution's libntru for `arch`, fetched once."""
    source = _UBUNTU_PORTS if "UBUNTU_CODENAME" in platform.freedesktop_os_release() else ""
    return unpacked("libntru-0.5", ROOT / "build" / "arm" / arch, arch, source)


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


def qemu_command(arch: str) -> list[str]:
    """What runs a program for `arch` on the board's processor."""
    emulator, cpu = QEMU[arch]
    return [emulator, "-cpu", cpu, "-L", f"/usr/{TRIPLETS[arch]}"]
