"""Whole builds with the real tools, which `pynq-ntru build --setup-tools` fetches."""

import pytest

from pynq_ntru import paths
from pynq_ntru.cli.main import main
from pynq_ntru.flow import open_flow
from pynq_ntru.hardware import catalog
from pynq_ntru.hardware.boards import PYNQ_Z2
from pynq_ntru.hardware.designs import DESIGNS

pytestmark = [pytest.mark.long, pytest.mark.usefixtures("tools")]
LITE = DESIGNS["lite"]


def test_a_shipped_bitstream_is_made_again_byte_for_byte(home, tools):
    shipped = catalog.require_build(PYNQ_Z2, LITE, 1)
    if tools.versions(home) != shipped.tools:
        pytest.skip("the tools are not the versions that made the shipped bitstream")
    options = ["--m", "1", "--seed", str(shipped.seed), "--work", "a {b} $c", "-o", "out"]
    assert main(["build", "--design", "lite", *options]) == 0

    own = catalog.require_build(PYNQ_Z2, LITE, 1)
    assert own.folder.is_relative_to(paths.data_dir())
    assert own.to_entry() == shipped.to_entry()
    assert (home / "here/out/lite-m1.bit").read_bytes() == catalog.read_files(shipped)[0]


def test_a_design_that_misses_timing_gives_no_bitstream(capsys):
    assert main(["build", "--design", "lite", "--m", "3", "--seed", "1", "--clock-mhz", "450"]) == 1
    assert "timing is missed" in capsys.readouterr().err
    assert catalog.find_build(PYNQ_Z2, LITE, 3) is None


def test_a_build_whose_bits_are_wrong_is_not_kept(home, monkeypatch, capsys):
    write_bitstream = open_flow.write_bitstream

    def faulty_writer(fasm, *others):
        fasm.write_text(fasm.read_text().replace("FF.ZINI\n", "FF.ZRST\n", 1))
        return write_bitstream(fasm, *others)

    monkeypatch.setattr(open_flow, "write_bitstream", faulty_writer)
    assert main(["build", "--design", "lite", "--m", "3", "-o", "out"]) == 1
    assert "lite-m3 fails the check of its bits" in capsys.readouterr().err
    assert catalog.find_build(PYNQ_Z2, LITE, 3) is None
    assert not (home / "here/out").exists()
