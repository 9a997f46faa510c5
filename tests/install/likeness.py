"""The system under a PYNQ image's venv, on this machine: Python 3.10 with Ubuntu's versions."""

import os
import platform
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.common import ROOT
from tests.install import recipes
from tests.install.board import add_to_system, run

# The machine's own packages are not ours to change. It must already have those that are asked for.
_APT = 'apt() { [[ $1 == update ]] || { [[ $1 == install ]] && dpkg -s "${@:2}" >/dev/null; }; }'
_NO_NETWORK = ["unshare", "--map-root-user", "--net"]
_PLUG_IN_THE_STAND_IN = """
import os, sys, tempfile

if os.path.basename(sys.argv[0]) in ("pynq-ntru", "pynq-get-notebooks"):
    from tests.board.stand_in import install

    install(tempfile.mkdtemp(dir=os.path.dirname(__file__)))
"""


def _unavailable(reason):
    message = f"THE PYNQ IMAGES WERE NOT TESTED: {reason}"
    (pytest.fail if os.environ.get("PYNQ_NTRU_REQUIRE_IMAGES") else pytest.skip)(message)


def python_3_10():
    found = subprocess.run([ROOT / "scripts/find-python.sh", "3.10"], capture_output=True)
    if found.returncode:
        _unavailable(
            "they need Python 3.10. Run `uv python install 3.10` or `pyenv install 3.10`, or get "
            "micromamba and run `scripts/setup.sh test`"
        )
    return os.fsdecode(found.stdout.strip())


def _copy_python(original, prefix):
    """The same interpreter with no packages. A venv would not do: another cannot see into it."""
    home = Path(run([original, "-c", "import sys; print(sys.base_prefix)"]).strip())
    (prefix / "lib/python3.10").mkdir(parents=True)
    for pattern in ("include", "lib/libpython3.10*", "lib/python3.10/*"):
        for path in home.glob(pattern):
            if path.name not in ("site-packages", "sitecustomize.py"):
                (prefix / path.relative_to(home)).symlink_to(path)
    (prefix / "bin").mkdir()
    return shutil.copy(home / "bin/python3.10", prefix / "bin")


class Likeness:
    bits = 64

    def __init__(self, folder):
        if platform.machine() != "x86_64":
            _unavailable("the stand-in board needs x86-64")
        if subprocess.run([*_NO_NETWORK, "true"]).returncode:
            _unavailable("this machine allows no user namespace, in which to cut off the network")
        self.python = _copy_python(python_3_10(), folder / "usr")
        where = [self.python, "-c", "import site; print(site.getsitepackages()[0])"]
        add_to_system(run(where).strip(), "3.10", recipes.PACKAGING_TOOLS + recipes.SYSTEM)
        # With this on PYTHONPATH, the commands that look for a board find the stand-in.
        self.stand_in = folder / "stand-in"
        self.stand_in.mkdir()
        (self.stand_in / "sitecustomize.py").write_text(_PLUG_IN_THE_STAND_IN)
        (self.stand_in / "tests").symlink_to(ROOT / "tests")

    def shell(self, script, cwd, environment, *, network):
        ours = ("PYTHON", "PYTEST", "PYNQ_JUPYTER", "VIRTUAL_ENV", "BOARD")
        kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        # A board has no other `pip` or `pynq-ntru` to fall back on.
        folders = kept["PATH"].split(os.pathsep)
        kept["PATH"] = os.pathsep.join(f for f in folders if not Path(f, "pynq-ntru").exists())
        command = [*([] if network else _NO_NETWORK), "bash", "-ec", f"{_APT}\n{script}"]
        return run(command, cwd=cwd, env=kept | environment)
