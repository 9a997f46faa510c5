"""`pynq-ntru paper`."""

import math
import shutil
import subprocess
from types import SimpleNamespace

import pandas as pd
import pytest

import pynq_ntru as ntru
from pynq_ntru.cli.main import main
from pynq_ntru.study import benches
from pynq_ntru.study.counterparts import evidence, output
from pynq_ntru.study.counterparts.drawing import draw
from pynq_ntru.study.counterparts.figures import figures
from pynq_ntru.study.counterparts.tables import tables


def made_up_estimate(design, m, *, board, part):
    luts = 100 * m + len(design) + 10 * len(board)
    return SimpleNamespace(luts=luts, memory_luts=1, ffs=2, bram_tiles=m / 2)


@pytest.fixture(scope="module")
def found():
    """Real sweeps, with made-up estimates."""
    units = evidence.choose_units(2)
    table = evidence.run_sweeps(units, simulate=True, progress=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(evidence, "estimate_area", made_up_estimate)
        return evidence.Evidence(units, table, evidence.run_estimates(units, table))


@pytest.fixture(scope="module")
def by_number(found):
    return {figure.number: figure for figure in figures(found)}


def values(figure, query):
    points = figure.points.query(query)
    return dict(zip(points["m" if "m" in points else "params"], points.value, strict=True))


def test_every_result_figure_has_a_counterpart_whose_values_name_their_source(by_number):
    assert list(by_number) == list(range(13, 24))
    sources = pd.concat(figure.points for figure in by_number.values()).groupby("whose").basis
    assert sources.agg(set).to_dict() == {
        "ours": {"simulated", "modelled", "estimated by Yosys", "placed and routed"},
        "paper's design": {"modelled"},
        "paper": {"measured", "reported by Vivado"},
        "stock libntru": {"modelled"},
    }


def test_the_papers_design_follows_its_formula_and_its_figures(by_number):
    theirs = 'whose == "paper\'s design"'
    cycles = values(by_number[17], f"panel == 'a' and series == 'fabric alone' and {theirs}")
    assert cycles == {m: math.ceil(541 / m) * 98 + 2 * 541 - 98 for m in (2, 6, 8)}
    lite = "panel == 'b' and series == 'lite, 100 MHz'"
    assert values(by_number[20], f"{lite} and whose == 'paper'") == {2: 1.05, 10: 1.48}
    assert values(by_number[20], f"{lite} and {theirs}")[2] == pytest.approx(1.05, rel=0.02)
    assert values(by_number[15], f"panel == 'b' and {theirs} and m == 8") == {8: 10.5}


def test_our_values_are_those_of_a_sweep_from_c(by_number):
    row = ntru.sweep("EES1499EP1", "stream", 6, 215, "Ultra96", progress=False).iloc[0]
    ours = "whose == 'ours' and series == 'stream, M = 6, 214.3 MHz'"
    assert values(by_number[23], f"panel == 'a' and {ours}")[row.params] == row.accelerated_us
    assert values(by_number[23], f"panel == 'b' and {ours}")[row.params] == row.acceleration
    assert set(by_number[23].points.query(ours).note) == {"timing unknown: no bitstream"}


def test_what_is_drawn_is_what_is_listed(by_number):
    figure = by_number[22]
    ax = draw(figure).axes[0]
    drawn = {y for line in ax.lines for y in line.get_ydata()}
    assert drawn == set(figure.points.query("panel == 'a'").value)
    legend = {text.get_text() for text in ax.get_legend().get_texts()}
    assert {"ours, modelled", "paper's design, modelled", "timing unknown: no bitstream"} <= legend


def test_the_command_writes_pdf_latex_and_csv(found, by_number, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(output, "run_sweeps", lambda *_: found.table)
    monkeypatch.setattr(output, "run_estimates", lambda *_: found.estimates)
    monkeypatch.setattr(output, "figures", lambda _: [by_number[21]])  # each takes a second
    assert main(["paper", "--m", "2", "-o", str(tmp_path)]) == 0
    pdf = (tmp_path / "figure-21.pdf").read_bytes()
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf
    assert len(pd.read_csv(tmp_path / "figure-21.csv")) == len(by_number[21].points)
    assert (
        "EES541EP1 & 112 & 541 & 3 & 2,048 & 49 & 180 & 49"
        in (tmp_path / "table-1.tex").read_text()
    )
    resources = (tmp_path / "table-2.tex").read_text()
    assert "system & stream & paper & reported by Vivado & 4,346 & 618 & 5,388 & 10.5" in resources
    assert "IP block & lite & ours & estimated by Yosys & 874 & 1 & 2 & 4" in resources
    pd.testing.assert_frame_equal(ntru.load_sweep(tmp_path / "sweep.csv"), found.table)

    monkeypatch.setattr(output, "run_sweeps", None)
    assert main(["paper", "-o", str(tmp_path)]) == 1
    assert "exists already" in capsys.readouterr().err


def test_with_no_estimates_the_rest_is_there_and_says_what_it_lacks(found):
    rest = {f.number: f for f in figures(evidence.Evidence(found.units, found.table, {}))}
    assert list(rest) == list(range(15, 24)) and "Left out" in rest[15].caption


def test_on_a_board_with_no_simulator_the_other_boards_points_are_named_as_missing(found):
    table = found.table.assign(timing="measured")
    absent = table.board == "Ultra96"
    table.loc[absent, table.filter(regex="_us$|cycles|acceleration").columns] = math.nan
    table.loc[absent, ["status", "timing"]] = "not run", "modelled"
    there = evidence.Evidence(found.units, table, {})
    drawn = {figure.number: figure for figure in figures(there)}
    assert set(drawn[20].points.query("whose == 'ours'").basis) == {"measured"}
    assert set(drawn[23].points.query("whose == 'ours'").note) == {"not run"}
    texts = [text.get_text() for text in draw(drawn[23]).texts]
    assert "could not run: points of stream, M = 6, 100 MHz" in " ".join(" ".join(texts).split())
    assert list(list(tables(there))[-1].cells["Ours is"][-3:]) == ["measured", *["not run"] * 2]


def test_an_interrupted_run_writes_nothing(monkeypatch, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(benches.Bench, "load", interrupt)
    assert main(["paper", "-o", str(tmp_path)]) == 130
    assert not list(tmp_path.iterdir())


@pytest.mark.long
def test_all_of_it_compiles(tmp_path):
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    written = ntru.reproduce_paper(tmp_path, m=8, progress=False)
    assert sorted(path.name for path in written) == sorted(output._NAMES)
    subprocess.run(["pdflatex", "-halt-on-error", "all"], cwd=tmp_path, check=True)
