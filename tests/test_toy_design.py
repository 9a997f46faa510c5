"""Follows docs/adding-a-design.md in a copy of the tree, and sees what that did to the rest."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.common import ROOT, copy_tree

GUIDE = (ROOT / "docs/adding-a-design.md").read_text()
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```$", GUIDE, re.MULTILINE | re.DOTALL)

# All that a stored bitstream, header or count is compared with, to tell whether it is stale.
FINGERPRINTS = """
import json
from pynq_ntru.hardware.boards import PYNQ_Z2
from pynq_ntru.hardware.catalog import build_sources
from pynq_ntru.hardware.designs import shipped_overlays, sources_digest
from pynq_ntru.hardware.headers import generated_files
from pynq_ntru.hardware.hwh import render_hwh
from pynq_ntru.study.counts import counted_functions
from tools.counting.sources import current_digest

found = {path.name: text for path, text in generated_files().items()}
found["counts"] = current_digest("ntru", counted_functions())
for design, m in shipped_overlays():
    found[f"{design.stem(m)}.hwh"] = render_hwh(PYNQ_Z2, design, m)
    for flow in ("open", "vivado"):
        found[f"{design.stem(m)}, {flow}"] = sources_digest(build_sources(design, flow))
print(json.dumps(found))
"""


def python(tree, *arguments, libntru=False):
    """By default with no libntru to be had, since the toy needs none."""
    environment = os.environ | {"PYTHONPATH": str(tree)}
    if not libntru:
        environment["PYNQ_NTRU_LIBNTRU"] = "/nowhere"
    command = [sys.executable, "-B", *arguments]
    result = subprocess.run(command, cwd=tree, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def fingerprints(tree):
    return json.loads(python(tree, "-c", FINGERPRINTS))


def sources(tree):
    files = (path for path in tree.rglob("*") if path.is_file() and path.suffix != ".so")
    named = {path.relative_to(tree).as_posix(): path.read_bytes() for path in files}
    return {name: data for name, data in named.items() if not re.match("build/|.*egg-info", name)}


def follow(tree, language, block):
    heading, _, body = block.partition("\n")
    if language == "sh":
        for program, *arguments in map(shlex.split, block.splitlines()):
            assert program == "python"
            python(tree, *arguments)
    elif language == "diff":
        path, (context, added) = tree / heading.split()[1], body.splitlines(keepends=True)
        path.write_text(path.read_text().replace(context[1:], context[1:] + added[1:]))
    elif language != "pycon":
        path = tree / heading.split()[1]
        path.parent.mkdir(exist_ok=True)
        path.write_text(body)


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    tree = Path(copy_tree(tmp_path_factory.mktemp("toy") / "tree"))
    for extension in ROOT.glob("pynq_ntru/_native.*"):
        shutil.copy(extension, tree / "pynq_ntru")
    before = SimpleNamespace(tree=tree, sources=sources(tree), fingerprints=fingerprints(tree))
    for language, block in BLOCKS:
        follow(tree, language, block)
    return before


def test_it_takes_one_folder_in_each_layer_and_one_line(toy):
    now = sources(toy.tree)
    assert {name for name, data in toy.sources.items() if now[name] != data} == {
        "pynq_ntru/families.py"
    }
    folders = {name.rpartition("/")[0] for name in now.keys() - toy.sources.keys()}
    assert folders == {"hdl/toy", "hdl/designs", "pynq_ntru/toy", "pynq_ntru/native/toy"}


def test_nothing_else_goes_stale(toy):
    now = fingerprints(toy.tree)
    assert {name: now[name] for name in toy.fingerprints} == toy.fingerprints
    assert now.keys() - toy.fingerprints.keys() == {"toy_packets.vh", "toy_packets.h"}


def test_a_change_to_the_platform_would_show(toy):
    shared = ["hdl/bus/clear_sequencer.v", "pynq_ntru/native/core/fabric.c"]
    try:
        for name in shared:
            (toy.tree / name).write_bytes(toy.sources[name] + b"\n")
        now = fingerprints(toy.tree)
    finally:
        for name in shared:
            (toy.tree / name).write_bytes(toy.sources[name])
    changed = {name for name, value in toy.fingerprints.items() if now[name] != value}
    assert changed >= {"counts", "lite-m1, open", "sves-m128, vivado"}


def test_the_guides_sessions_run_as_shown(toy, tmp_path):
    sessions = tmp_path / "sessions.txt"
    sessions.write_text("\n".join(block for language, block in BLOCKS if language == "pycon"))
    assert "6 passed" in python(toy.tree, "-m", "doctest", "-v", sessions)


def test_it_joins_the_self_test(toy, tmp_path):
    report = tmp_path / "report.json"
    python(toy.tree, "-m", "pynq_ntru", "selftest", "--design", "toy", "--m", "4", "-o", report)
    (overlay,) = json.loads(report.read_text())["overlays"]
    assert (overlay["design"], overlay["result"], len(overlay["checks"])) == ("toy", "passed", 1)


def test_the_platforms_own_tests_take_it_in(toy, tmp_path):
    files = ["hdl/test_lint.py", "hdl/test_wipe_length.py", "formal/test_wiring.py"]
    files += ["hardware/test_tables.py", "native/test_core.py", "drivers/test_platform.py"]
    options = ["-v", "-k", "toy", "-p", "no:cacheprovider", f"--basetemp={tmp_path / 'run'}"]
    output = python(
        toy.tree, "-m", "pytest", *options, *(f"tests/{name}" for name in files), libntru=True
    )
    assert [name for name in files if not re.search(f"{name}::.*toy.* PASSED", output)] == []


def test_it_gets_the_platforms_errors_and_none_of_ntrus_packets(toy):
    code = """
import pytest, pynq_ntru as ntru
from pynq_ntru.native import ffi, lib
from pynq_ntru.toy.overlay import ToyOverlay

with pytest.raises(ntru.ArgumentError, match="one of 1, 2, 4, 8, not 3"):
    ToyOverlay("toy", m=3)
with pytest.raises(ntru.UnknownNameError, match="choose from toy"):
    ToyOverlay("stream")
with ToyOverlay("toy") as fpga:
    with pytest.raises(ntru.OverlayError, match="BAD_HEADER"):
        fpga.ntru.exchange([0x4E54_0000_0002_0001, 0], 1, 0)
    with pytest.raises(ntru.ArgumentError, match="from 1 to 256, not 257"):
        fpga.add([1] * 256)
    total = ffi.new("uint64_t *")
    assert lib.toy_add(fpga.ntru.fabric, [1] * 256, 256, total) == lib.STATUS_TOO_LARGE
    print(fpga.add([1] * 255), fpga.last_cycles > 255)
"""
    assert python(toy.tree, "-c", code) == "255 True\n"
