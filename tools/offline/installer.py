"""The board's half: the program of the zip application. It needs the standard library alone."""

import os
import subprocess
import sys
import tempfile
import zipfile
from ctypes.util import find_library
from importlib.util import find_spec
from pathlib import Path

HOW_TO_ENTER = (
    "Use Jupyter's terminal, or run `sudo -i` and `source /etc/profile.d/pynq_venv.sh` first."
)
NEXT_STEPS = """Installed. Next:
    pynq-ntru selftest
    pynq get-notebooks pynq-ntru -p $PYNQ_JUPYTER_NOTEBOOKS"""


def install_libntru(contents: Path) -> None:
    if find_library("ntru-0.5"):
        return
    arch = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    package = contents / f"libntru_{arch}.deb"
    if not package.exists():
        sys.exit(f"This file is for ARM boards, and holds no libntru for {arch}.")
    subprocess.run(["dpkg", "--install", package], check=True)


def install_python_packages(contents: Path) -> None:
    pip = [sys.executable, "-m", "pip", "install", "--disable-pip-version-check"]
    pip += ["--no-index", "--no-deps", "--no-build-isolation"]
    # By name, so that pip leaves alone any that the board has already.
    names = [wheel.name.split("-")[0] for wheel in contents.glob("*.whl")]
    subprocess.run([*pip, "--find-links", contents.as_uri(), *names], check=True)
    subprocess.run([*pip, "--force-reinstall", *contents.glob("*.tar.gz")], check=True)


def main(archive: Path) -> None:
    if find_spec("pynq") is None:
        sys.exit(f"{sys.executable} is not the Python of a PYNQ image. {HOW_TO_ENTER}")
    if os.geteuid() != 0:
        sys.exit(f"Installing needs root. {HOW_TO_ENTER}")
    try:
        with tempfile.TemporaryDirectory() as contents, zipfile.ZipFile(archive) as packed:
            packed.extractall(contents)
            install_libntru(Path(contents))
            install_python_packages(Path(contents))
    except zipfile.BadZipFile as error:
        sys.exit(f"{archive} is damaged ({error}). Copy it to the board again.")
    except subprocess.CalledProcessError:
        sys.exit("The install failed; the cause is above. It is safe to run this again.")
    print(NEXT_STEPS)


if __name__ == "__main__":
    main(Path(__file__).parent)
