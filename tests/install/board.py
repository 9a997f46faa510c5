"""A board's software without the board: an image's venv over a system, and a shell to type in."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass

from kyber_py.ml_kem import ML_KEM_768

from tests.common import ROOT, copy_tree
from tests.install import recipes
from tests.kem.test_ntru import DIGESTS as NTRU_DIGESTS
from tests.lattice.test_schemes import DIGESTS as LATTICE_DIGESTS

NEW_PACKAGES = {"filelock", "platformdirs", "pynq-ntru"}
_LIST_PACKAGES = """
import importlib.metadata as m, json
print(json.dumps([(d.name.lower(), d.version, str(d.locate_file(""))) for d in m.distributions()]))
"""


def documented_lines(page, lead_in):
    """The block of shell that follows the words `lead_in` in one of the project's pages."""
    text = (ROOT / page).read_text()
    return re.search(r"```sh\n(.*?)```", text[text.index(lead_in) :], re.DOTALL)[1]


def online_lines():
    return documented_lines("README.md", "On a Pynq-Z2")


def offline_lines():
    return documented_lines("docs/install.md", "Then, on the board")


def run(command, **options):
    """What it printed. It must succeed."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    result = subprocess.run(command, text=True, **pipes, **options)
    assert result.returncode == 0, result.stdout
    return result.stdout


def add_to_system(folder, python_version, requirements):
    """Put pinned wheels among a system's packages, with no help from that system's Python."""
    options = ["--no-deps", "--no-compile", "--only-binary=:all:", f"--target={folder}"]
    pip = [sys.executable, "-m", "pip", "install", f"--python-version={python_version}"]
    # pip would hold their Requires-Python against the Python that it runs on.
    run([*pip, *options, "--ignore-requires-python", *requirements.split()])


@dataclass
class Board:
    """`system.shell` runs a script, and sees `home` at the same path as we do."""

    system: object
    pynq_packages: str
    home: os.PathLike

    def __post_init__(self):
        self.venv, self.notebooks = self.home / "pynq-venv", self.home / "jupyter_notebooks"
        self.work = self.home / "work"
        self._pristine = self.home / "pristine"
        pip = "pynq-venv/bin/python -m pip install --no-deps --no-compile"
        script = f"""
            {self.system.python} -m venv --system-site-packages --without-pip pynq-venv
            {pip} --ignore-installed {shlex.join(recipes.VENV.split())}
            PYNQ_BUILD_ARCH=none {pip} --no-use-pep517 {self.pynq_packages}
        """
        self.system.shell(script, self.home, {}, network=True)
        self.venv.rename(self._pristine)

    def flash(self):
        """Start again from the image as it comes."""
        for folder in (self.venv, self.notebooks, self.work):
            shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(self._pristine, self.venv, symlinks=True, copy_function=os.link)
        self.notebooks.mkdir()
        self.work.mkdir()
        self._packages_of_the_image = self.packages()

    def clone(self):
        self.work.rmdir()
        copy_tree(self.work)

    def type(self, lines, *, network=True, **environment):
        """Run `lines` as in Jupyter's terminal. Each must succeed."""
        environment |= {**recipes.ENVIRONMENT, "PYNQ_JUPYTER_NOTEBOOKS": str(self.notebooks)}
        # `set -e` alone would pass over a failure on the left of an `&&`.
        checked = "".join(f"{line}\n(exit $?)\n" for line in lines.splitlines())
        script = f"source {shlex.quote(str(self.venv))}/bin/activate\n{checked}"
        return self.system.shell(script, self.work, environment, network=network)

    def python(self, code, *arguments):
        program = self.home / "program.py"
        program.write_text(code)
        return self.type(shlex.join(["python", *map(str, (program, *arguments))]), network=False)

    def packages(self):
        """Each name, version and place, those that are shadowed included."""
        return set(map(tuple, json.loads(self.python(_LIST_PACKAGES))))

    def check_the_network_can_be_cut(self):
        routes = "tail -n +2 /proc/net/route"
        assert self.type(routes, network=False) == "" != self.type(routes)

    def check_the_install(self):
        before, after = self._packages_of_the_image, self.packages()
        assert before <= after, f"the image lost {before - after}"
        assert {name.replace("_", "-") for name, *_ in after - before} == NEW_PACKAGES
        code = (ROOT / "tests/install/on_the_board.py").read_text()
        report = self.python(code, shutil.copy(ROOT / "tests/vectors/libntru-0.5.json", self.home))
        assert report.splitlines()[-1] == f"48 known answers, {self.system.bits} bits"
        self._check_the_other_schemes()
        (package,) = self.venv.glob("lib/*/site-packages/pynq_ntru")
        check_nothing_is_missing(package)
        delivered = {path.name for path in self.notebooks.glob("pynq-ntru/*.ipynb")}
        assert delivered == {path.name for path in ROOT.glob("notebooks/*.ipynb")} != set()

    def _check_the_other_schemes(self):
        shutil.copy(ROOT / "tests/kem/nist.py", self.home)
        digests = {name: first for name, (first, _) in LATTICE_DIGESTS.items()}
        digests |= {name: first for name, (_, first) in NTRU_DIGESTS.items()}
        code = (ROOT / "tests/install/other_schemes.py").read_text()
        secret, _ = ML_KEM_768._encaps_internal(ML_KEM_768.key_derive(bytes(64))[0], bytes(32))
        assert self.python(code, json.dumps(digests), secret.hex()).splitlines()[-1] == "mlkem rsa"


def check_nothing_is_missing(package):
    """Every file of the checkout's that the installed `package` should hold is there, unchanged."""
    unshipped = shutil.ignore_patterns(".*", "__pycache__", "*.so", "*.sv", "*.md")
    for name in ("pynq_ntru", "hdl", "notebooks", "overlays"):
        installed = package if name == "pynq_ntru" else package / name
        files = [path for path in (ROOT / name).rglob("*") if path.is_file()]
        assert files
        for path in files:
            place = path.relative_to(ROOT / name)
            if not unshipped(None, place.parts):
                assert (installed / place).read_bytes() == path.read_bytes(), place
