"""`ntru.compare` and its command, modelled and on the path that a board takes."""

from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from kyber_py.ml_kem import ML_KEM_768
from matplotlib.figure import Figure

import pynq_ntru as ntru
from pynq_ntru import comparison
from pynq_ntru.cli.main import main
from pynq_ntru.drivers.host import choose_host
from pynq_ntru.hardware.boards import PYNQ_Z2, find_board
from pynq_ntru.hardware.catalog import builds
from pynq_ntru.study.comparison import table as rows
from pynq_ntru.study.comparison import timers
from pynq_ntru.study.comparison.contenders import Contender, contenders
from pynq_ntru.study.schemes import counted_call
from tests.common import ROOT, keys_for
from tools import comparison_table


@pytest.fixture(scope="module")
def everything():
    return ntru.compare(progress=False)


def test_every_scheme_has_software_and_each_of_its_overlays(everything):
    private = everything[everything.role == "private"]
    assert private.groupby("scheme").design.agg(set).to_dict() == {
        "NTRUEncrypt": {"software", "lite", "stream", "sves", "sves-array"},
        "ntru-pke": {"software", "lite", "stream"},
        "NTRU-HPS": {"software", "lite", "stream"},
        "NTRU-HRSS": {"software", "lite", "stream"},
        "ML-KEM": {"software", "ntt", "mlkem"},
        "RSA": {"software", "rsa"},
    }
    assert set(everything.timing) == {"modelled"} and everything.baseline.str.len().min() > 0
    assert not everything.duplicated(["params", "operation", "design"]).any()
    assert set(everything[everything.role == "generate"].scheme) == set(everything.scheme) - {"RSA"}


def test_each_overlay_has_its_bitstreams_area_and_its_fastest_safe_clock(everything):
    shipped = {(build.design.name, build.m): build for build in builds(PYNQ_Z2)}
    for row in everything[everything.design != "software"].itertuples():
        build = shipped[row.design, row.m]
        assert (row.luts, row.m) == (build.luts, max(build.design.shipped))
        divisor = round(1000 / row.clock_mhz)
        assert 1000 / divisor <= build.fmax_mhz / 1.1 < 1000 / (divisor - 1) + 0.1
        if row.scheme != "NTRUEncrypt":
            assert counted_call(row.params, row.operation, row.design).m == row.m


def test_ntruencrypts_times_are_a_sweeps(everything):
    ours = everything.query("params == 'EES613EP1' and design == 'stream'")
    swept = ntru.sweep("EES613EP1", "stream", 64, ours.clock_mhz.iloc[0], progress=False)
    assert list(ours.time_us) == pytest.approx(list(swept.python_call_us))
    assert list(ours.acceleration) == pytest.approx(list(swept.python_acceleration))


def sizes(name):
    each = contenders()[name]
    return each.public_key_bytes, each.private_key_bytes, each.ciphertext_bytes


def test_sizes_are_those_of_real_keys():
    public, private = ML_KEM_768.keygen()
    assert sizes("ML-KEM-768") == (len(public), len(private), len(ML_KEM_768.encaps(public)[1]))
    keys = keys_for("EES613EP1")
    made = keys.public.to_bytes(), keys.private.to_bytes(), ntru.encrypt(b"", keys.public)
    assert sizes("EES613EP1") == tuple(map(len, made))
    assert sizes("RSA-2048")[2] == len(contenders()["RSA-2048"].calls()["sign"]())


def test_sets_are_named_as_people_type_them():
    table = ntru.compare([" newhope512", "NewHope512", ntru.kem.PARAMETER_SETS["ML-KEM-512"]])
    assert list(table.params.unique()) == ["NewHope512", "ML-KEM-512"]
    with pytest.raises(ntru.UnknownNameError, match="ML-KEM-768"):
        ntru.compare("ML-KEM-769")


def test_the_page_has_the_models_figures(everything):
    advice = "run `python -m tools.comparison_table`"
    assert comparison_table.table(everything) in (ROOT / "docs/comparison.md").read_text(), advice
    assert comparison_table.summary(everything) in (ROOT / "README.md").read_text(), advice


def test_the_plots_have_a_point_for_each_row(everything):
    private = everything[everything.role == "private"]
    ax = comparison.time_vs_size(everything, Figure().add_subplot())
    drawn = {y for line in ax.lines for y in line.get_ydata()}
    assert drawn == {*private.baseline_us, *private.groupby("params").time_us.min()}
    ax = comparison.time_vs_area(everything, Figure().add_subplot(), role=" Public")
    (line,) = (line for line in ax.lines if line.get_label().startswith("ML-KEM-512"))
    expected = everything.query("params == 'ML-KEM-512' and role == 'public'")
    assert set(map(tuple, line.get_xydata())) == set(
        zip(expected.luts, expected.time_us, strict=True)
    )
    assert any("modelled, not measured" in text.get_text() for text in ax.texts)
    with pytest.raises(ntru.ArgumentError, match="no operation whose role is public"):
        comparison.time_vs_size(everything[everything.scheme == "RSA"], role="public")


@pytest.fixture
def board(monkeypatch):
    """The simulator stands in the board's place, so the times mean nothing."""
    simulated = choose_host(None, simulate=True)
    monkeypatch.setattr(timers, "WARM_UP", 0)
    monkeypatch.setattr(rows, "Stopwatch", lambda _, repeats: timers.Stopwatch(simulated, repeats))
    host = SimpleNamespace(simulated=False)
    monkeypatch.setattr(rows, "choose_host", lambda *_: host)


@pytest.mark.usefixtures("board")
@pytest.mark.parametrize(
    "sets",
    [
        ["EES613EP1", "ntru-pke-443", "ML-KEM-512"],
        pytest.param(["ntruhrss701", "RSA-2048"], marks=pytest.mark.long),
    ],
)
def test_a_board_times_the_rows_that_the_model_has(sets, everything):
    measured = ntru.compare(sets, repeats=3, progress=False).set_index(
        ["params", "operation", "design"]
    )
    modelled = everything[everything.params.isin(sets)].set_index(measured.index.names)
    assert set(measured.timing) == {"measured"} and (measured.time_us > 0).all()
    assert sorted(measured.index) == sorted(modelled.index)
    # Those of NTRUEncrypt and of making keys vary with the random bytes.
    steady = measured[measured.role == "private"]
    assert list(steady.cycles) == pytest.approx(list(modelled.cycles[steady.index]), rel=0.02)


@pytest.mark.usefixtures("board")
def test_a_wrong_answer_is_not_timed(monkeypatch):
    calls = {"decapsulate": lambda overlay=None: overlay is None}
    faulty = Contender("ML-KEM", "ML-KEM-512", 128, 1, 1, 1, "ours", ("mlkem",), lambda: calls)
    monkeypatch.setitem(contenders(), "ML-KEM-512", faulty)
    with pytest.raises(ntru.OverlayError, match="mlkem-m1 and software differ on ML-KEM-512"):
        ntru.compare("ML-KEM-512", repeats=3, progress=False)


def test_a_board_with_no_bitstream_times_software_and_says_so(monkeypatch):
    host = SimpleNamespace(simulated=False, board=find_board("Ultra96"))
    monkeypatch.setattr(rows, "choose_host", lambda *_: host)
    with pytest.warns(UserWarning, match="Ultra96 has no bitstream of them: .*ntt"):
        table = ntru.compare("ML-KEM-512", repeats=3, progress=False)
    assert list(table.design) == ["software"] * 3
    assert comparison.time_vs_area(table, Figure().add_subplot()).lines


def test_the_command_prints_the_fastest_and_saves_every_row(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    words = ["compare", "--params", "ml-kem-768, rsa-2048", "-o", "all.csv", "--plot", "all.png"]
    assert main(words) == 0
    printed = capsys.readouterr().out
    assert "Pynq-Z2, modelled" in printed and "Software for RSA: OpenSSL" in printed
    assert printed.count(" mlkem ") == 3 and " ntt " not in printed
    assert len(pd.read_csv("all.csv")) == 11 and Path("all.png").read_bytes().startswith(b"\x89PNG")
    Path("all.csv").write_text("mine")
    assert main(words[:5]) != 0
    assert Path("all.csv").read_text() == "mine" and "all.csv" in capsys.readouterr().err
    assert main([*words[:3], "-o", "-"]) == 0
    assert capsys.readouterr().out.startswith("scheme,params,")
