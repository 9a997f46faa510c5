"""Area and timing from nextpnr's files, on a design small enough to time by hand.

PS7 -> `input` -> `gate` (a LUT) -> `output` -> PS7
"""

import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

from pynq_ntru.errors import BuildError
from pynq_ntru.flow import routing

PS7_SDF = """
    (IOPATH MAXIGP0ACLK MAXIGP0WDATA (0.351::0.468)(1.088::1.500))
    (HOLD MAXIGP0RDATA (posedge MAXIGP0ACLK) (0.000::0.000))
    (SETUP MAXIGP0RDATA (posedge MAXIGP0ACLK) (0.413::0.500))
"""
FLIP_FLOP = (
    "(IOPATH CK Q (300:325:350) (1:1:1)) (SETUPHOLD (posedge D) (posedge CK) (9:9:150) (1:1:1))"
)
LUT = "(IOPATH A1 O6 (1:1:100) (1:1:1)) (IOPATH A2 O6 (1:1:100) (1:1:1))"


def lut(bel, **attributes):
    return {"type": "SLICE_LUTX", "attributes": {"NEXTPNR_BEL": bel, **attributes}}


def routed(work, from_ps7=100, to_lut=1400, to_ps7=100, ps7_clock=900, log="", record="I0", a2=()):
    wires = {
        "clock/O input/CK": 900,
        "clock/O output/CK": 900,
        "clock/O ps7/MAXIGP0ACLK": ps7_clock,
        "ps7/MAXIGP0WDATA7 input/D": from_ps7,
        r"input/Q \$gate/A1": 9000,  # an estimate, which `to_lut` overrules
        r"\$gate/O6 \$gate/A2": 9000,  # a loop, but through a pin that the LUT does not use
        r"\$gate/O6 output/D": 500,
        "output/Q ps7/MAXIGP0RDATA7": to_ps7,
        "ground/Y ps7/MAXIGP0RDATA8": 9000,
    }
    instances = {
        "clock": ("BUFGCTRL", ""),
        "ps7": ("PS7_PS7", ""),
        "input": ("SLICE_FFX", FLIP_FLOP),
        "output": ("SLICE_FFX", FLIP_FLOP),
        r"\$gate": ("SLICE_LUTX", LUT),
    }
    sdf = [f"(INTERCONNECT {pins} (1:1:{ps}) (1:1:1))" for pins, ps in wires.items()]
    sdf += [f'(CELLTYPE "{kind}")\n(INSTANCE {n}) {body}' for n, (kind, body) in instances.items()]
    cells = {
        "$gate": lut("X1Y1/SLICE_X0Y0.A6LUT", X_ORIG_PORT_A1=record, **dict(a2)),
        "sharing": lut("X1Y1/SLICE_X0Y0.A5LUT"),
        "alone": lut("X1Y1/SLICE_X0Y0.B5LUT"),
        "count[3]$LUT17": lut("X1Y1/SLICE_X0Y0.C6LUT"),
        "$hold$5": lut("X1Y1/SLICE_X0Y0.D6LUT"),
        "input": {
            "type": "SLICE_FFX",
            "connections": {"Q": [3]},
            "port_directions": {"Q": "output"},
        },
        "output": {"type": "SLICE_FFX"},
        "small": {"type": "RAMB18E1_RAMB18E1"},
        "large": {"type": "RAMB36E1_RAMB36E1"},
    }
    cells = {name: {"attributes": {}, "connections": {}} | cell for name, cell in cells.items()}
    module = {"cells": cells, "netnames": {"word": {"bits": [2, 3]}}}
    sites = [f"X0.{letter}" for letter in "ABCD"] + ["X1.A"]
    files = {
        "sdf": "\n".join(sdf),
        "json": json.dumps({"modules": {"top": module}}),
        "luts.json": json.dumps([["$gate", "A1", to_lut]]),
        "fasm": "".join(f"CLBLL_L_X1Y1.SLICEL_{site}LUT.INIT[63:0] = 64'b1\n" for site in sites),
        "log": "".join(f"Max frequency for clock 'c': {mhz} MHz\n" for mhz in (1, 399.99)) + log,
    }
    for suffix, text in files.items():
        (work / f"seed1.{suffix}").write_text(text)
    return routing.read_routed(work, 1, PS7_SDF)


def test_luts_are_counted_by_site_and_wires_apart(tmp_path):
    result = routed(tmp_path)
    assert (result.luts, result.route_throughs, result.ffs, result.bram_tiles) == (2, 3, 2, 1.5)
    assert result.flaw is None


@pytest.mark.parametrize(
    ("delays", "mhz"),
    [
        ({"to_lut": 1400}, 399.9),  # 2.5 ns, and nextpnr's own figure is a little lower
        ({"to_lut": 1900}, 333.3),  # 0.35 + 1.9 + 0.1 + 0.5 + 0.15
        ({"from_ps7": 4350}, 166.6),  # 1.5 + 4.35 + 0.15
        ({"to_ps7": 6150}, 142.8),  # 0.35 + 6.15 + 0.5
        ({"from_ps7": 4350, "ps7_clock": 1900}, 142.8),  # the PS7's clock is 1 ns late
    ],
)
def test_the_clock_covers_paths_through_the_ps7(tmp_path, delays, mhz):
    assert routed(tmp_path, **delays).fmax_mhz == mhz


def test_the_critical_path_names_nets(tmp_path):
    assert [line.strip() for line in routed(tmp_path).critical_path.splitlines()] == [
        "0.35 ns  word[1]",
        "2.35 ns  pin D of output",
        "2.50 ns  with set-up time and clock skew",
    ]


def test_a_real_loop_is_refused(tmp_path):
    with pytest.raises(BuildError, match="combinational loop"):
        routed(tmp_path, a2={"X_ORIG_PORT_A2": "I1"})


def test_flaws_are_found(tmp_path):
    assert "hold time" in routed(tmp_path, log="Warning: Hold/min time violation for clock").flaw
    assert "$gate would be wrong" in routed(tmp_path, record="I0I1 ").flaw


@pytest.fixture
def close(tmp_path, monkeypatch):
    """`close_timing` for 150 MHz, where seed n gives the nth of the (clock, flaw) outcomes."""
    sample = routed(tmp_path)

    def close(*outcomes):
        def place_and_route(_unplaced, _placer, _tools, _target, seed):
            fmax_mhz, flaw = outcomes[seed]
            return replace(sample, seed=seed, fmax_mhz=fmax_mhz, flaw=flaw)

        netlist = SimpleNamespace(ffs=sample.ffs, luts=0)
        monkeypatch.setattr(routing, "prepare", lambda netlist: None)
        monkeypatch.setattr(routing, "place_and_route", place_and_route)
        return routing.close_timing(netlist, None, 150, range(len(outcomes)), print)

    return close


def test_the_first_seed_that_is_good_enough_is_taken(close):
    assert close((149.9, None), (200, "it breaks"), (150, None), (190, None)).seed == 2


def test_missed_timing_is_refused_with_the_best_path(close):
    with pytest.raises(BuildError, match=r"(?s)149.9 MHz at best \(seed 1\), not 150.*word\[1\]"):
        close((140, None), (149.9, None), (200, "it breaks"))
    with pytest.raises(BuildError, match="seed 0 is of no use, as it breaks"):
        close((200, "it breaks"))
