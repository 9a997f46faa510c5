"""Whatever is generated from the hardware tables is up to date."""

import pytest

from pynq_ntru.hardware.designs import verilog_sources
from pynq_ntru.hardware.headers import generated_files
from pynq_ntru.ntru.packets import Refusal
from tools import register_tables


@pytest.mark.parametrize("path", generated_files(), ids=lambda path: path.name)
def test_header_is_current(path):
    assert path.read_text() == generated_files()[path], "run `make headers`"


def test_register_page_is_current():
    page = register_tables.PAGE.read_text()
    assert page == register_tables.current_page(), "run `make headers`"
    assert all(f"| {refusal.value} | `{refusal.name}` |" in page for refusal in Refusal)


def test_a_design_has_only_its_own_sources():
    lite, stream = (
        {path.name for path in verilog_sources(f"ntru_{n}")} for n in ("lite", "stream")
    )
    assert {"arithmetic_unit.v", "fanout_register.v", "multiplier_packets.vh"} <= lite & stream
    assert lite - stream == {"ntru_lite.v", "register_shell.v", "packet_window.v"}
    assert not any("sves" in name or name.startswith("sha") for name in lite | stream)
