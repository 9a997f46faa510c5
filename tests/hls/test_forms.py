"""The compiled forms beside the RTL: the targets, and the figures of docs/hls.md."""

from dataclasses import replace

import numpy as np
import pytest

import pynq_ntru as ntru
from pynq_ntru.hardware.boards import PYNQ_Z2
from pynq_ntru.hardware.catalog import require_build, rtl_digest
from pynq_ntru.hardware.designs import DESIGNS
from pynq_ntru.ntru.waveform import record_multiplication
from pynq_ntru.ntt.ring import ENGINE_RINGS
from pynq_ntru.study.diagrams import draw_waveform
from pynq_ntru.study.hls import SUBJECTS, compare_forms, run_ported
from pynq_ntru.study.hls.lines import lines_of_code
from pynq_ntru.study.hls.ported import recorded
from tests.common import ROOT, keys_for, loaded
from tests.reference import random_operands
from tests.stock import SeededRng
from tools import hls_table

RENEW = "run `python -m tools.hls_table`"
RINGS = [(2, 1), (5, 0), (64, 64), (443, 231), (701, 467), (1536, 2), (1536, 20)]


def sizes(quick, *slow):
    marked = (pytest.param(m, marks=pytest.mark.long) for m in slow)
    return pytest.mark.parametrize("m", [quick, *marked])


def multiplier_cycles(fpga, seed):
    rng, found = np.random.default_rng(seed), []
    for n, weight in RINGS:
        fpga.multiply(*random_operands(rng, n, weight))
        found.append(fpga.last_cycles)
    for name in ntru.PARAMETER_SETS:
        keys = keys_for(name)
        ciphertext = ntru.encrypt(b"hls", keys.public, overlay=fpga, rng=SeededRng(seed))
        assert ntru.decrypt(ciphertext, keys, overlay=fpga) == b"hls"
        found.append(fpga.last_cycles)
    return np.array(found)


def ntt_cycles(fpga, seed):
    found = []
    for ring in ENGINE_RINGS:
        a = np.random.default_rng(seed).integers(ring.q, size=ring.n) * seed
        for method in fpga.ntt, fpga.inverse_ntt, fpga.multiply, fpga.multiply_pointwise:
            method(*[a] * (2 if "multiply" in method.__name__ else 1), q=ring.q)
            found.append(fpga.last_cycles)
    return np.array(found)


def check_cycles(cycles, rtl, m):
    compiled = cycles(loaded(f"{rtl}-hls", m), seed=0)
    assert list(cycles(loaded(f"{rtl}-hls", m), seed=1)) == list(compiled), "the data shows"
    assert (compiled / cycles(loaded(rtl, m), seed=0)).max() <= 1.5
    return compiled


@sizes(8, 1, 3, 64, 127)
def test_the_multiplier_keeps_up_with_the_rtl_whatever_the_data(m):
    check_cycles(multiplier_cycles, "stream", m)


@sizes(4, 1, 2)
def test_the_ntt_keeps_up_with_the_rtl_whatever_the_data(m):
    check_cycles(ntt_cycles, "ntt", m)


def test_the_ntt_beats_the_papers_cycles():
    fpga = loaded("ntt-hls")
    fpga.ntt(np.arange(1024))
    assert fpga.last_cycles <= 4776


@pytest.mark.parametrize("name", ["stream-hls", "ntt-hls"])
def test_the_clock_meets_its_target(name):
    assert require_build(PYNQ_Z2, DESIGNS[name], DESIGNS[name].default_m).fmax_mhz >= 110


def test_a_sweep_models_the_processor_as_for_stream():
    table = ntru.sweep("EES541EP1", ["stream", "stream-hls"], 8, progress=False)
    rtl, compiled = (rows for _, rows in table.groupby("design"))
    assert set(table.status) == {"ok"}
    ratios = compiled.python_acceleration.to_numpy() / rtl.python_acceleration.to_numpy()
    assert ((ratios > 0.95) & (ratios < 1)).all()


@pytest.mark.long
def test_a_compiled_cores_waveform_is_recorded_but_not_drawn():
    waveform = record_multiplication([1, 2, 3], [0, 1, 0], design="stream-hls")
    assert list(waveform.product) == [3, 1, 2]
    with pytest.raises(ntru.ArgumentError, match="not of the RTL multiplier"):
        draw_waveform(waveform)


@pytest.mark.parametrize("name", SUBJECTS)
def test_a_ported_loops_record_is_current(name):
    design = SUBJECTS[name].ported
    assert recorded(design)["sources_sha256"] == rtl_digest(design), RENEW


@pytest.mark.parametrize("name", ["NTT", pytest.param("multiplier", marks=pytest.mark.long)])
def test_a_ported_loop_is_right_in_its_recorded_cycles(name):
    cycles = run_ported(f" {name.swapcase()} ", seed=5)
    assert cycles == int(recorded(SUBJECTS[name].ported)["cycles"])


def test_a_ported_loops_wrong_answer_is_seen(monkeypatch):
    subject = SUBJECTS["NTT"]
    mixed = replace(subject.case(1), expected=subject.case(2).expected)
    monkeypatch.setitem(SUBJECTS, "NTT", replace(subject, case=lambda _: mixed))
    with pytest.raises(ntru.OverlayError, match="number 0 of the answer of ntt-ported should be"):
        run_ported("NTT")


def test_the_page_has_todays_table():
    page = (ROOT / "docs/hls.md").read_text(encoding="utf-8")
    assert hls_table.table(compare_forms()) in page, RENEW


def test_comments_and_docstrings_are_not_lines_of_code(tmp_path):
    (python := tmp_path / "a.py").write_text(
        '"""A\nb."""\n\n# c\ndef f():\n    "d"\n    f()  # e\n'
    )
    (verilog := tmp_path / "a.v").write_text("// a\nmodule a;\n\n  // b\nendmodule  // c\n")
    assert lines_of_code([python]) == lines_of_code([verilog]) == 2
