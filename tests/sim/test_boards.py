"""Each board in simulation and in a sweep."""

import pynq
import pytest

import pynq_ntru as ntru
from pynq_ntru.cli.main import main
from pynq_ntru.hardware.boards import BOARDS, PYNQ_Z2, ULTRA96
from pynq_ntru.study.model import COSTS


@pytest.mark.parametrize(
    ("name", "cpu_mhz", "clock_mhz", "address"),
    [
        ("PYNQ Z1", 650, 143, 0x4000_0000),
        ("Arty Z7-20", 650, 143, 0x4000_0000),
        ("zybo_z7_20", 667, 143, 0x4000_0000),
        ("zedboard", 667, 143, 0x4000_0000),
        ("kv260", 1333, 143, 0xA000_0000),
        ("zcu104", 1200, 150, 0xA000_0000),
    ],
)
def test_a_simulated_board_has_its_own_clocks_and_address(name, cpu_mhz, clock_mhz, address):
    with ntru.NtruOverlay(board=name, clock_mhz=150, overclock=True) as fpga:
        assert (round(fpga.clock_mhz), round(pynq.Clocks.cpu_mhz)) == (clock_mhz, cpu_mhz)
        assert fpga.ntru.mmio.base_addr == address
        assert list(fpga.multiply([1, 2], [0, 1])) == [2, 1]


def test_a_sweep_models_every_board():
    table = ntru.sweep(board=list(BOARDS), progress=False)
    rows = table[table.operation == "encrypt"].set_index("board")
    assert list(rows.index) == list(BOARDS)
    assert set(rows.status) == {"ok"}
    assert rows.luts["ZedBoard"] == rows.luts["Pynq-Z2"]
    assert rows.software_us["KV260"] < rows.software_us["ZCU104"] < rows.software_us["Pynq-Z1"]


def test_constants_that_were_not_fitted_say_whose_they_are():
    lenders = {board.name: costs.assumed_from for board, costs in COSTS.items()}
    assert [name for name, lender in lenders.items() if lender is None] == ["Pynq-Z2", "Ultra96"]
    assert (lenders["ZedBoard"], lenders["KV260"]) == (PYNQ_Z2, ULTRA96)


def test_the_list_for_a_board_shows_the_bitstreams_that_it_takes(capsys):
    assert main(["list", "--board", "zybo z7 20", "--design", "sves"]) == 0
    output = capsys.readouterr().out
    assert "prebuilt" in output
    assert "also serve: Zybo-Z7-20." in output
