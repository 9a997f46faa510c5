"""How a design's Verilog is found, and what makes its digest change."""

import shutil

import pytest

from pynq_ntru.errors import BuildError
from pynq_ntru.hardware import designs
from pynq_ntru.hardware.designs import sources_digest, verilog_sources, with_includes
from pynq_ntru.paths import HDL

PLATFORM = ("boards", "bus", "common", "hash")


@pytest.fixture
def hdl(tmp_path, monkeypatch):
    copy = shutil.copytree(HDL, tmp_path / "hdl")
    monkeypatch.setattr(designs, "HDL", copy)
    return copy


def digest():
    return sources_digest(verilog_sources("ntru_stream"))


@pytest.mark.parametrize("name", ["arithmetic_unit.v", "registers.vh"])
def test_a_second_file_of_one_name_is_refused(hdl, name):
    (hdl / "hash" / name).write_text("")
    with pytest.raises(BuildError, match=f"hash/{name}.* the same name"):
        verilog_sources("ntru_stream")


def test_a_header_does_not_hide_the_module_of_its_stem(hdl):
    before = digest()
    (hdl / "sves" / "arithmetic_unit.vh").write_text("")
    assert digest() == before


def test_a_missing_header_is_named(hdl):
    (hdl / "bus" / "trailer.vh").unlink()
    with pytest.raises(BuildError, match=r"no trailer\.vh"):
        verilog_sources("ntru_stream")


def test_the_digest_follows_contents_and_not_folders(hdl):
    before = digest()
    moved = (hdl / "multiplier" / "unit_array.v").rename(hdl / "boards" / "unit_array.v")
    assert digest() == before
    moved.write_text(moved.read_text() + "\n")
    assert digest() != before


def test_the_platform_needs_no_engine():
    modules = [path.stem for folder in PLATFORM for path in (HDL / folder).glob("*.v")]
    assert {path.parent.name for path in verilog_sources(*modules)} == set(PLATFORM)


def test_nested_headers_are_written_out():
    text = with_includes(HDL / "designs" / "ntru_stream.v")
    assert "`include" not in text
    assert "\n    input  wire        aclk,\n" in text
