"""The netlist check refuses everything that the open flow is reported to get wrong."""

import pytest

from pynq_ntru.errors import BuildError
from pynq_ntru.flow.hold import add_hold_buffers
from pynq_ntru.flow.safety import check_netlist

CLOCK = 2


def cell(kind, connections=(), **parameters):
    values = {k: v if isinstance(v, str) else f"{v:032b}" for k, v in parameters.items()}
    return {"type": kind, "parameters": values, "connections": dict(connections)}


def netlist(*cells):
    return {"clock": cell("BUFG", {"O": [CLOCK]}), **{f"u{n}": c for n, c in enumerate(cells)}}


def carry_chain(length):
    return [
        cell("CARRY4", {"CI": [4 * n + 9 if n else "0"], "CO": list(range(4 * n + 10, 4 * n + 14))})
        for n in range(length)
    ]


def test_safe_primitives_pass():
    check_netlist(
        netlist(
            cell("LUT6", INIT=5),
            cell("FDSE", {"C": [CLOCK]}, INIT=1),
            cell("RAM32M", {"WCLK": [CLOCK]}, INIT_A="xx00"),
            cell(
                "RAMB18E1", {"CLKARDCLK": [CLOCK], "CLKBWRCLK": ["0"]}, READ_WIDTH_A=18, INIT_00=7
            ),
            cell("RAMB36E1", {"RSTRAMB": ["0"]}, READ_WIDTH_A=18, WRITE_WIDTH_B=36, SRVAL_B=1),
            cell("PS7", {"DDRARB": ["0"] * 4, "EMIOUART0RX": ["1"], "EMIOUART1RX": ["1"]}),
            *carry_chain(25),
        )
    )


@pytest.mark.parametrize(
    "kind", ["DSP48E1", "SRL16E", "SRLC32E", "BUFHCE", "BUFR", "FIFO36E1", "LDCE", "OBUF", "$mul"]
)
def test_other_primitives_are_refused(kind):
    with pytest.raises(BuildError, match="u0: not one of the primitives"):
        check_netlist(netlist(cell(kind)))


@pytest.mark.parametrize(
    ("unsafe", "cause"),
    [
        (cell("RAMB36E1", READ_WIDTH_A=1), "READ_WIDTH_A is 1"),
        (cell("RAMB36E1", WRITE_WIDTH_B=9), "WRITE_WIDTH_B is 9"),
        (cell("RAMB18E1", READ_WIDTH_B=9), "READ_WIDTH_B is 9"),
        (cell("RAMB18E1", WRITE_WIDTH_B=36), "WRITE_WIDTH_B is 36"),
        (cell("RAMB36E1", READ_WIDTH_A=72), "READ_WIDTH_A is 72"),
        (cell("RAMB36E1", RAM_MODE="SDP", READ_WIDTH_A=36), "simple dual-port"),
        (cell("RAMB18E1", DOA_REG=1), "DOA_REG"),
        (cell("RAMB36E1", DOB_REG=1), "DOB_REG"),
        (cell("RAMB36E1", RAM_EXTENSION_A="UPPER"), "cascaded"),
        (cell("RAMB18E1", INIT_B=1), "start from"),
        (cell("RAMB18E1", {"RSTRAMB": [7]}, SRVAL_B=1), "reset to"),
        (cell("RAM64M", INIT_C="0x10"), "initial contents"),
        (cell("RAM64X1D", INIT=1), "initial contents"),
        (cell("FDRE", IS_R_INVERTED=1), "IS_R_INVERTED"),
        (cell("FDRE", {"C": [7]}), "clock is not the BUFG's"),
        (cell("BUFG"), "one BUFG, not 2"),
        (cell("PS7"), "DDRARB must be tied to 0000"),
        (cell("PS7", {"EMIOUART1RX": ["0"]}), "EMIOUART1RX must be tied to 1"),
        (cell("RAM64X1S"), "not one of the primitives"),
    ],
)
def test_unsafe_modes_are_refused(unsafe, cause):
    with pytest.raises(BuildError, match=cause):
        check_netlist(netlist(unsafe))


@pytest.mark.parametrize("length", [26, 60])
def test_a_long_carry_chain_is_reported_once(length):
    with pytest.raises(BuildError) as refusal:
        check_netlist(netlist(*carry_chain(length)))
    assert str(refusal.value).count("longer than 25") == 1


def test_many_faults_are_cut_short():
    with pytest.raises(BuildError, match=r"and 20 more$"):
        check_netlist(netlist(*[cell("DSP48E1")] * 30))


def test_only_block_ram_data_straight_from_a_flip_flop_is_delayed():
    first = cell("RAMB18E1", {"DIADI": [5, 6, "0"], "ADDRARDADDR": [5]})
    second = cell("RAMB36E1", {"DIPBDIP": [5]})
    cells = netlist(cell("FDRE", {"Q": [5]}), cell("LUT2", {"O": [6]}), first, second)
    add_hold_buffers({"cells": cells, "netnames": {"unused": {"bits": [40]}}})
    (buffer,) = [c for c in cells.values() if c["type"] == "LUT1"]
    assert buffer["connections"] == {"I0": [5], "O": [41]}
    assert buffer["parameters"]["INIT"] == "10"  # 1 for input 1, then 0 for input 0
    assert first["connections"] == {"DIADI": [41, 6, "0"], "ADDRARDADDR": [5]}
    assert second["connections"] == {"DIPBDIP": [41]}
