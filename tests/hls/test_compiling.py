"""From a description to Verilog, and what works when that cannot be done."""

import configparser
import json
import re
import shutil
import subprocess
import sys
from importlib import metadata

import pytest

import pynq_ntru as ntru
from pynq_ntru import paths, selftest
from pynq_ntru.cli import prepare
from pynq_ntru.cli.main import main
from pynq_ntru.hardware import catalog, descriptions, designs
from pynq_ntru.hardware.boards import PYNQ_Z2
from pynq_ntru.hardware.descriptions import COMPILER
from pynq_ntru.hardware.designs import DESIGNS, compiled_verilog, design_verilog, verilog_sources
from pynq_ntru.study.hls import SUBJECTS, run_ported
from tests.common import ROOT, load

SHIPPED = [design for design in DESIGNS.values() if design.description]
DESCRIBED = [*SHIPPED, *(subject.ported for subject in SUBJECTS.values())]
each_shipped = pytest.mark.parametrize("design", SHIPPED, ids=lambda design: design.name)
each_described = pytest.mark.parametrize("design", DESCRIBED, ids=lambda design: design.name)
NAMES_THE_EXTRA = r"veriloggen is not installed.* the extra `hls`"


@pytest.fixture
def no_extra(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "veriloggen", None)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "design",
    [DESCRIBED[0], *(pytest.param(each, marks=pytest.mark.long) for each in DESCRIBED[1:])],
    ids=lambda design: design.name,
)
def test_the_output_is_always_the_same_and_needs_no_other_program(design, tmp_path, monkeypatch):
    (kept,) = compiled_verilog(design, design.default_m)
    monkeypatch.setenv("PYTHONHASHSEED", "12345")
    monkeypatch.setenv("PATH", str(tmp_path))
    descriptions.compile_description(design.description, design.default_m, tmp_path / kept.name)
    assert (tmp_path / kept.name).read_bytes() == kept.read_bytes()
    assert not kept.is_relative_to(ROOT)


@each_described
def test_its_listed_sources_are_all_that_it_is_made_from(design):
    """Or a change would leave a bitstream looking current."""
    imports = r"(?m)^from \.+(?:hls\.)?(\w+) import"
    listed = {path.stem for path in design.description.sources}
    used = {
        name
        for path in design.description.sources
        for name in re.findall(imports, path.read_text())
    }
    # Those numbers are in the Verilog's headers too.
    assert used - {"packets"} == listed - {design.description.sources[0].stem}

    files = design_verilog(design, design.default_m)
    assert set(verilog_sources(design.module, changes=files[-1].parent)) == set(files)


@each_shipped
def test_the_rtls_arithmetic_is_not_in_it(design):
    names = {path.stem for path in design_verilog(design, design.default_m)}
    assert not names & {"arithmetic_unit", "term_sequencer", "ntt_butterfly", "ntt_sequencer"}
    assert "dma_shell" in names and names & {"multiplier_commands", "ntt_commands"}
    text = compiled_verilog(design, design.default_m)[0].read_text()
    assert "*" not in text, "Vivado would make a DSP of it"


def test_a_change_to_a_description_makes_only_its_bitstream_stale(tmp_path, monkeypatch):
    package = shutil.copytree(paths.PACKAGE, tmp_path / "pynq_ntru")
    monkeypatch.setattr(paths, "PACKAGE", package)
    before = compiled_verilog(DESIGNS["stream-hls"], 8)
    with (package / "ntru/hls/block_diagram.py").open("a") as file:
        file.write("raise SystemExit('a mistake of mine')\n")
    watched = [
        b for b in catalog.builds() if b.stem in ("stream-m8", "stream-hls-m8", "ntt-hls-m4")
    ]
    assert [build.stem for build in watched if build.stale] == ["stream-hls-m8"]
    with pytest.raises(ntru.BuildError, match=r"(?s)Veriloggen failed.*a mistake of mine"):
        compiled_verilog(DESIGNS["stream-hls"], 8)
    assert before[0].is_file()


def test_a_core_refuses_another_m():
    files = design_verilog(DESIGNS["stream-hls"], 8)
    command = ["iverilog", "-tnull", "-s", "ternary_multiplier", "-Pternary_multiplier.M=4"]
    parts = [path for path in files if path.stem in ("wide_ram", "block_ram", "lut_fifo")]
    result = subprocess.run([*command, files[-1], *parts], capture_output=True, text=True)
    assert "M_must_be_8_as_compiled" in result.stderr


def test_the_extra_and_the_bitstreams_have_one_compiler():
    settings = configparser.ConfigParser()
    settings.read(ROOT / "setup.cfg")
    pins = {f"{name}=={version}" for name, version in COMPILER.items()}
    for extra in "hls", "notebooks", "test":
        assert pins <= set(settings["options.extras_require"][extra].split())
    for design in SHIPPED:
        build = catalog.require_build(PYNQ_Z2, design, design.default_m)
        assert COMPILER.items() <= build.tools.items(), "run `make overlays`"


def test_another_release_of_the_compiler_is_refused(monkeypatch):
    monkeypatch.setattr(metadata, "version", lambda _: "9.9")
    with pytest.raises(ntru.BuildError, match=r"veriloggen is 9\.9, not 2\.3\.0.*`hls`"):
        compiled_verilog(DESIGNS["ntt-hls"], 4)


def test_a_cache_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(designs, "cache_dir", lambda: tmp_path / "file")
    with pytest.raises(ntru.BuildError, match="could not be kept as"):
        compiled_verilog(DESIGNS["stream-hls"], 1)


@each_shipped
def test_without_the_extra_simulating_and_building_name_it(design, no_extra, capsys):
    with pytest.raises(ntru.BuildError, match=f"{design.name} .*{NAMES_THE_EXTRA}"):
        load(design.name)
    for command in ["selftest"], ["build", "--flow", "vivado", "--work", "project"]:
        assert main([*command, "--design", design.name]) == 1
        assert re.search(NAMES_THE_EXTRA, capsys.readouterr().err)
    with pytest.raises(ntru.BuildError, match=NAMES_THE_EXTRA):
        run_ported("multiplier")


@each_shipped
def test_without_the_extra_its_bitstream_is_listed_and_current(design, no_extra, capsys):
    assert main(["list", "--design", design.name]) == 0
    assert re.search(rf"{design.name} .* prebuilt\n", capsys.readouterr().out)


def test_without_the_extra_the_others_are_tested_and_prepared(no_extra, monkeypatch, capsys):
    passed, prepared = {"result": "passed", "problem": None, "checks": []}, set()
    monkeypatch.setattr(selftest, "_test_overlay", lambda *_: passed)
    monkeypatch.setattr(prepare, "simulator_library", lambda design, *_, **__: prepared.add(design))
    assert main(["selftest", "-o", "report"]) == main(["prepare"]) == 0
    with open("report") as report:
        tried = {DESIGNS[each["design"]] for each in json.load(report)["overlays"]}
    assert set(DESIGNS.values()) - tried == set(SHIPPED)
    assert prepared and not prepared & set(SHIPPED)
    assert capsys.readouterr().err.count("Left out: ") == 2 * len(SHIPPED)
