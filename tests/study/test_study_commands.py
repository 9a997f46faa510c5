"""`pynq-ntru demo` and `pynq-ntru sweep`."""

import signal
from pathlib import Path

import pytest

import pynq_ntru as ntru
from pynq_ntru.cli import demo
from pynq_ntru.cli.main import main
from pynq_ntru.study import benches

PNG = b"\x89PNG"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_demo_takes_a_message_there_and_back(capsys):
    assert main(["demo", "Grüße; $(x)"]) == 0
    out = capsys.readouterr().out
    assert "'Grüße; $(x)'" in out and "simulated Pynq-Z2" in out and "modelled" in out
    assert out.count("the same as stock libntru's") == 2
    assert f"{ntru.sweep(progress=False).acceleration[0]:.2f}x" in out
    assert Path("acceleration.png").read_bytes().startswith(PNG)


def test_the_demo_leaves_an_earlier_plot(capsys):
    Path("acceleration.png").write_text("mine")
    assert main(["demo", "", "--design", "lite", "--params", "ees659ep1"]) == 0
    assert Path("acceleration.png").read_text() == "mine"
    assert Path("acceleration-2.png").read_bytes().startswith(PNG)
    assert "acceleration-2.png" in capsys.readouterr().out


def test_the_demo_runs_the_whole_scheme_too():
    assert main(["demo", "--design", "sves", "-o", "plot.PDF"]) == 0
    assert Path("plot.PDF").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("operation", ["encrypt", "decrypt"])
def test_the_demo_notices_a_wrong_result(operation, monkeypatch, capsys):
    real = getattr(demo, operation)

    def wrong_in_the_fabric(*arguments, **options):
        return real(*arguments, **options)[:: -1 if "overlay" in options else 1]

    monkeypatch.setattr(demo, operation, wrong_in_the_fabric)
    assert main(["demo"]) == 1
    assert "differs from stock libntru's" in capsys.readouterr().err


def test_a_sweep_prints_saves_and_plots(capsys):
    arguments = "--params ees541ep1,EES659EP1 --m 2, 8 --clock-mhz 100 --clock-mhz 400"
    assert main(["sweep", *arguments.split(), "-o", "table.csv", "--plot", "plot.svg"]) == 0
    table, (out, err) = ntru.load_sweep("table.csv"), capsys.readouterr()
    assert (len(table), table.acceleration.count()) == (16, 8)
    assert f"{table.acceleration[0]:.2f}x" in out and out.count("not run") == 8
    assert "8 of 16 rows not run" in err
    assert "<svg" in Path("plot.svg").read_text()


def test_all_stands_for_every_set():
    assert main(["sweep", "--params", "ALL", "--m", "32", "-o", "table.csv"]) == 0
    assert set(ntru.load_sweep("table.csv").params) == set(ntru.PARAMETER_SETS)


def test_a_sweep_of_which_nothing_ran_fails():
    assert main(["sweep", "--clock-mhz", "400"]) == 1


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_the_finished_rows_in_the_file(number, monkeypatch):
    load = benches.Bench.load

    def signalled(bench, design, m):
        if m == 8:
            signal.raise_signal(number)
        load(bench, design, m)

    monkeypatch.setattr(benches.Bench, "load", signalled)
    # A test run in the background may have inherited an order to ignore the signal.
    usual = signal.default_int_handler if number == signal.SIGINT else signal.SIG_DFL
    before = signal.signal(number, usual)
    try:
        assert main(["sweep", "--m", "2", "8", "-o", "table.csv"]) == 130
    finally:
        signal.signal(number, before)
    assert list(ntru.load_sweep("table.csv").m) == [2, 2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["demo", "x" * 87], "87 bytes; EES541EP1 takes at most 86"),
        (["demo", "-o", "plot.txt"], "unknown image suffix"),
        (["demo", "-o", "taken.png"], "exists already"),
        (["demo", "-o", "nowhere/plot.png"], "No such file"),
        (["sweep", "-o", "taken.png"], "exists already"),
        (["sweep", "--plot", "taken.png"], "exists already"),
        (["sweep", "-o", "a.svg", "--plot", "./a.svg"], "a file each"),
        (["sweep", "--m", "eight"], "--m takes whole numbers, not 'eight'"),
        (["sweep", "--m", ","], "m takes from 1"),
    ],
)
def test_mistakes_are_refused_before_anything_loads(arguments, cause, monkeypatch, capsys):
    monkeypatch.setattr(ntru.NtruOverlay, "download", None)
    Path("taken.png").write_text("mine")
    assert main(arguments) == 1
    assert cause in capsys.readouterr().err
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"taken.png": "mine"}
