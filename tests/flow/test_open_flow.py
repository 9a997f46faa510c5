"""Whole builds with the real tools, which `pynq-ntru build --setup-tools` fetches."""

import pytest

from pynq_ntru import paths
from pynq_ntru.cli.main import main
from pynq_ntru.errors import BuildError
from pynq_ntru.flow.tools import find_toolchain
from pynq_ntru.hardware import catalog
from pynq_ntru.hardware.boards import PYNQ_Z2
from pynq_ntru.hardware.designs import DESIGNS

pytestmark = pytest.mark.long
LITE = DESIGNS["lite"]


@pytest.fixture(autouse=True)
def tools(request, monkeypatch):
    try:
        tools = find_toolchain()
    except BuildError as error:
        pytest.skip(str(error))
    request.getfixturevalue("home")
    if tools.tree:
        monkeypatch.setenv("PYNQ_NTRU_TOOLS", str(tools.tree))
    return tools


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
