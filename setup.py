"""What setup.cfg cannot say. This must run under setuptools 59.6, which PYNQ images have."""

import os
import runpy
import shlex
import shutil
import site
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

from setuptools import find_packages, setup

OLDEST_PYTHON, NEWEST_PYTHON = (3, 10), (3, 13)

# No floor is above what a PYNQ image ships, so that installing upgrades nothing there.
REQUIREMENTS = [
    "cffi>=1.15",
    # PYNQ images have Python 3.10, and there cryptography 46 would upgrade their cffi.
    "cryptography>=3.4,<46; python_version < '3.11'",
    "cryptography>=3.4; python_version >= '3.11'",
    "filelock",
    "matplotlib>=3.5",
    # As pynq requires. Left unsaid, pip takes numpy 2 and then backtracks on pynq.
    "numpy<2; python_version < '3.13'",
    "numpy; python_version >= '3.13'",
    # A 32-bit board has the system's. With no wheel to take, pip would compile one for hours.
    "pandas>=1.3; platform_machine != 'armv7l'",
    "platformdirs>=2.1",
    "pycparser<3",
    "tqdm",
]
PYNQ = [
    "pynq>=3.0.1; python_version < '3.13'",
    # Later releases pin numpy 1 and grpcio 1.64, which have no wheels for this Python.
    "pynq==3.0.1; python_version >= '3.13'",
    "pynqutils==0.1.1; python_version >= '3.13'",
    "setuptools<=80; python_version >= '3.13'",  # for pkg_resources, which those two import
]

# The folders at the top level are installed inside the package.
DATA = {
    "pynq_ntru": ("c", "cdef", "cpp", "csv", "h", "hpp", "json", "tcl", "typed", "v", "vh"),
    "hdl": ("v", "vh"),
    "notebooks": ("ipynb",),
    "overlays": ("bit.xz", "hwh", "json"),
}
FOLDERS = {name if name == "pynq_ntru" else f"pynq_ntru.{name}": name for name in DATA}


def obstacle() -> str:
    """Why installing here cannot work, and what to do about it. Empty if nothing is in the way."""
    if sys.platform != "linux":
        return (
            "it needs Linux. On Windows, use WSL 2 with Debian or Ubuntu; on macOS, a Debian "
            "container or virtual machine. Run `make demo` there."
        )
    if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
        oldest, newest = (f"3.{minor}" for _, minor in (OLDEST_PYTHON, NEWEST_PYTHON))
        return (
            f"it needs Python {oldest} to {newest}, and this is {sys.version.split()[0]}. On a "
            "board, use PYNQ image 3.0.1 or later. On a laptop, get another Python, as with "
            f"`uv python install {newest}`, and run `make demo`."
        )
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC"))[0]
    if not shutil.which(compiler) or not Path(sysconfig.get_path("include"), "Python.h").exists():
        return (
            f"it needs a C compiler ({compiler}) and Python's headers. Run "
            "`sudo apt install gcc python3-dev`, or `make demo`, which installs all that it needs."
        )
    return ""


def has_pynq() -> bool:
    """Whether the environment that is being installed into has pynq, as a board's does.

    There it must go unmentioned, or pip would follow its requirements: those of image 3.1 name
    GitHub, and a grpcio that the image lacks. An isolated build cannot import it to find out.
    """
    return any(Path(folder, "pynq", "overlay.py").exists() for folder in site.getsitepackages())


def data_files(folder: str) -> list:
    """Each is listed, since setuptools 59.6 takes `**` for a single level."""
    found = (path for suffix in DATA[folder] for path in Path(folder).rglob(f"*.{suffix}"))
    names = (path.relative_to(folder).as_posix() for path in found)
    return sorted(name for name in names if ".ipynb_checkpoints" not in name)


if obstacle():
    sys.exit(f"pynq-ntru cannot be installed here: {obstacle()}")

setup(
    # `attr:` in setup.cfg would import the package, before its C is built.
    version=runpy.run_path("pynq_ntru/version.py")["__version__"],
    packages=sorted({*find_packages(include=["pynq_ntru*"]), *FOLDERS}),
    package_dir=FOLDERS,
    package_data={package: data_files(folder) for package, folder in FOLDERS.items()},
    include_package_data=False,
    python_requires=f">=3.{OLDEST_PYTHON[1]}",
    install_requires=REQUIREMENTS + ([] if has_pynq() else PYNQ),
    # A board's own cffi is in sight. Asking for another would have pip compile it.
    setup_requires=[] if find_spec("cffi") else ["cffi>=1.15"],
    cffi_modules=["pynq_ntru/native/build.py:ffibuilder"],
)
