import json
import os
import sys
from pathlib import Path

import pytest

from tests.common import copy_tree
from tests.install import recipes
from tests.install.board import run
from tests.install.likeness import python_3_10


@pytest.fixture(scope="session")
def image_python(tmp_path_factory):
    """Python 3.10 with the package installed, among a PYNQ image's Jupyter, pandas and pynq."""
    folder = tmp_path_factory.mktemp("image")
    run([python_3_10(), "-m", "venv", folder / "venv"])
    python = folder / "venv/bin/python"
    pins = f"{recipes.SYSTEM} {recipes.VENV} {recipes.JUPYTER} {recipes.PACKAGING_TOOLS}".split()
    latest = {pin.partition("==")[0]: pin for pin in pins}  # the venv's shadow the system's
    pip, environment = [python, "-m", "pip", "install"], os.environ | {"PYNQ_BUILD_ARCH": "none"}
    environment.pop("PYTHONPATH", None)
    run([*pip, *latest.values(), "filelock", "platformdirs", "veriloggen==2.3.0"], env=environment)
    for packages in (recipes.IMAGES["3.0.1"].split(), [copy_tree(folder / "clone")]):
        run([*pip, "--no-deps", "--no-build-isolation", *packages], env=environment)
    return python


@pytest.fixture
def python(request, monkeypatch):
    """This one or the image's, as the test's parameter says."""
    if request.param == "laptop":
        return Path(sys.executable)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return request.getfixturevalue("image_python")


@pytest.fixture(params=["laptop", "image"])
def kernel(request, tmp_path, monkeypatch):
    """The name of a kernel on each."""
    if request.param == "laptop":
        return "python3"
    python = request.getfixturevalue("image_python")
    command = [str(python), "-E", "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (folder := tmp_path / "kernels/image").mkdir(parents=True)
    (folder / "kernel.json").write_text(json.dumps({"argv": command, "display_name": "image"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    return "image"
