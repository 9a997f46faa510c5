"""The direction of imports: that the contracts hold, and that they can fail."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import grimp
import pytest

from pynq_ntru.families import FAMILIES
from tests.common import ROOT

PLATFORM = ["drivers", "flow", "hardware", "native", "selftest", "sim"]


def lint(tree):
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    environment = os.environ | {"PYTHONPATH": str(tree), "COLUMNS": "200"}
    return subprocess.run(command, cwd=tree, env=environment, capture_output=True, text=True)


def test_the_contracts_hold():
    result = lint(ROOT)
    assert result.returncode == 0, result.stdout


def test_each_import_against_the_grain_is_named(tmp_path):
    wrong = {
        "sim.host": ("from ..drivers import zynq", "pynq_ntru.drivers.zynq"),
        "drivers.clock": ("from ..ntru import keys", "pynq_ntru.ntru.keys"),
        "flow.bundle": ("from ..ntru import ring", "pynq_ntru.ntru.ring"),
        "study.sweeps": ("from .. import sweep", "pynq_ntru"),
        "study.plan": ("from ..flow import tools", "pynq_ntru.flow.tools"),
    }
    shutil.copy(ROOT / ".importlinter", tmp_path)
    package = shutil.copytree(ROOT / "pynq_ntru", tmp_path / "pynq_ntru")
    for module, (line, _) in wrong.items():
        with (package / f"{module.replace('.', '/')}.py").open("a") as file:
            print(line, file=file)
    result = lint(tmp_path)
    assert result.returncode == 1
    for module, (_, target) in wrong.items():
        assert f"pynq_ntru.{module} -> {target} (" in result.stdout


@pytest.mark.parametrize("family", FAMILIES)
def test_the_platform_imports_no_family(family):
    """The contracts name NTRU alone, so that a new family has one list to join."""
    graph = grimp.build_graph("pynq_ntru", cache_dir=None)
    importers = graph.find_downstream_modules(f"pynq_ntru.{family}", as_package=True)
    assert [name for name in importers if name.partition(".")[2].split(".")[0] in PLATFORM] == []
    assert graph.chain_exists(f"pynq_ntru.{family}", "pynq_ntru.drivers", as_packages=True)
