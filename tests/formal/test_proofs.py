"""Each proof holds for ever, reaches its covers, and catches bugs seeded in a copy of the RTL."""

import re

import pytest

from tests.formal.prover import Bug, Proof, run_sby

PROOFS = {
    "register_port": Proof("register_port_proof", ("axil_register_port",), 7, 20),
    "bridge": Proof("bridge_proof", ("axi3_to_lite", "axil_register_port"), 14, 24),
    "axis": Proof("axis_proof", ("ntru_axis",), 3, 20, cut="multiplier_engine"),
    "dma_shell": Proof("dma_shell_proof", ("dma_shell",), 6, 40),
}

# fmt: off
BUGS = {
    "write answer withdrawn": Bug(
        "register_port", "axil_register_port",
        "(written || (s_axi_bvalid && !s_axi_bready))", "written", "holds_until_ready"),
    "partial write unanswered": Bug(
        "register_port", "axil_register_port",
        "written       <= accept;", "written <= accept && whole;", "write_passed_on_once"),
    "read lost under back-pressure": Bug(
        "register_port", "axil_register_port",
        "settled[1] && room", "settled[1]", "answers_in_time"),
    "wrong read ID": Bug(
        "bridge", "axi3_to_lite",
        "{read_id, read_last,", "{write_id, read_last,", "read_id_echoed"),
    "an answer for every beat": Bug(
        "bridge", "axi3_to_lite",
        "m_axi_bvalid && write_last", "m_axi_bvalid", "no_early_write_answer"),
    "soft reset drops TVALID": Bug(
        "axis", "ntru_axis",
        "output_stage (\n        .clk(aclk), .reset(reset)",
        "output_stage (\n        .clk(aclk), .reset(clearing)", "holds_until_ready"),
    "read crosses 4 KB": Bug(
        "dma_shell", "dma_reader",
        "m_axi_araddr[6:0] = 7'd0", "m_axi_araddr[6:0] = 7'd8", "within_4_kb"),
    "write past the buffer": Bug(
        "dma_shell", "dma_writer", "room == 20'd1", "room == 20'd0", "within_buffer"),
    "soft reset abandons a burst": Bug(
        "dma_shell", "dma_writer",
        "if (reset) sending <= 1'b0;", "if (reset || abort) sending <= 1'b0;", "answers_in_time"),
    "burst runs on past its length": Bug(
        "dma_shell", "dma_writer", "{beats_left == 0, word}", "{1'b0, word}", "last_on_last_beat"),
    "buffer moved in mid-transfer": Bug(
        "dma_shell", "dma_registers", "at_block && !busy", "at_block", "within_buffer"),
}
# fmt: on
# CI keeps at least one for each proof.
LONG_BUGS = {
    "partial write unanswered",
    "read lost under back-pressure",
    "an answer for every beat",
    "read crosses 4 KB",
    "soft reset abandons a burst",
    "burst runs on past its length",
    "buffer moved in mid-transfer",
}


@pytest.mark.parametrize("name", PROOFS)
def test_holds_by_induction(name, tmp_path):
    verdict, log = run_sby(PROOFS[name], "prove", tmp_path)
    assert verdict == "PASS", log


@pytest.mark.parametrize("name", PROOFS)
def test_assumptions_leave_the_covers_reachable(name, tmp_path):
    verdict, log = run_sby(PROOFS[name], "cover", tmp_path)
    assert verdict == "PASS", log
    assert "reached cover statement" in log


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.long] * (name in LONG_BUGS)) for name in BUGS]
)
def test_seeded_bug_is_caught(name, tmp_path):
    """By a trace from reset that breaks a bus rule: the helper invariants are left out."""
    bug = BUGS[name]
    verdict, log = run_sby(PROOFS[bug.proof], "bmc", tmp_path, bug)
    assert verdict == "FAIL", log
    assert re.search(f"failed assertion .*{bug.breaks}", log), log
