"""The laptop's half: packs what a PYNQ image lacks, and the installer, into a zip application."""

import re
import shutil
import subprocess
import sys
import tempfile
import zipapp
from pathlib import Path

from ..arm_sysroot import TRIPLETS, libntru_package

NOT_ON_THE_IMAGES = ("filelock", "platformdirs")
IMAGE_PYTHON = "3.10"
IMAGE_GLIBC = (2, 35)  # Ubuntu 22.04's


def check_fits_the_images(package: Path) -> None:
    """Refuse a Debian package that asks for more than the images' C library."""
    depends = subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
    glibc = re.fullmatch(r"libc6 \(>= (\d+)\.(\d+)\)", depends.strip())
    if not glibc or (int(glibc[1]), int(glibc[2])) > IMAGE_GLIBC:
        raise SystemExit(
            f"{package.name} needs {depends.strip()}, which a PYNQ image may not have. "
            "Run this on Debian 12 or 13, or on Ubuntu."
        )


def gather(project: Path, output: Path) -> None:
    """Write `output`, from the sources in `project`. It serves 32-bit and 64-bit boards alike."""
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".offline-", dir=output.parent) as scratch:
        contents, partial = Path(scratch, "contents"), Path(scratch, output.name)
        contents.mkdir()
        for arch in TRIPLETS:
            package = libntru_package(arch)
            check_fits_the_images(package)
            shutil.copy(package, contents / f"libntru_{arch}.deb")
        download = ["pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
        download += ["--platform=any", f"--python-version={IMAGE_PYTHON}", f"--dest={contents}"]
        subprocess.run([sys.executable, "-m", *download, *NOT_ON_THE_IMAGES], check=True)
        build = ["build", "--sdist", f"--outdir={contents}", str(project)]
        subprocess.run([sys.executable, "-m", *build], check=True, stdout=subprocess.DEVNULL)
        shutil.copy(Path(__file__).with_name("installer.py"), contents / "__main__.py")
        zipapp.create_archive(contents, partial)
        partial.replace(output)
