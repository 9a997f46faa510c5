"""No argument is dropped or misread in silence."""

import argparse
import io
from pathlib import Path

import pandas as pd
import pytest

import pynq_ntru as ntru
from pynq_ntru.cli import sweep
from pynq_ntru.cli.main import main, make_parser
from tests.common import keys_for
from tests.flow.samples import sample_bundle


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


def options_with_values():
    (commands,) = make_parser()._subparsers._group_actions
    for name, parser in commands.choices.items():
        for action in parser._actions:
            if action.option_strings and action.nargs != 0:
                yield pytest.param(parser, action, id=f"{name} {action.option_strings[-1]}")


@pytest.mark.parametrize(("parser", "action"), list(options_with_values()))
def test_a_repeated_option_adds_up_or_is_refused(parser, action, capsys):
    first, second = list(action.choices or "12")[:2]
    flags, args = action.option_strings, argparse.Namespace()
    try:
        parser.parse_known_args([flags[0], first, flags[-1], second], args)
    except SystemExit as usage:
        assert usage.code == 2
    if "is given twice" not in capsys.readouterr().err:
        assert list(map(str, getattr(args, action.dest))) == [first, second]


def test_the_same_value_twice_loses_nothing():
    assert make_parser().parse_args(["encrypt", "-k", "a", "--key", "a"]).key == "a"


@pytest.mark.parametrize(
    ("line", "unused"),
    [
        ("encrypt -k a.pub --verify -o sealed a.pub", ["--verify"]),
        ("encrypt -k a.pub --verify --design lite -o sealed a.pub", []),
        ("sweep --repeats 5", ["--repeats"]),
        ("build --install made", []),
        ("build --install made --design stream -m 3 --seed 2", ["--design", "-m", "--seed"]),
        ("build --package-ip ip --board Ultra96 -o out --force", ["-o", "--force"]),
        ("build --board Ultra96 -o out", ["-o"]),
    ],
)
def test_an_option_without_effect_is_named(line, unused, capsys):
    ntru.save_keypair(keys_for(), "a")
    sample_bundle().export(Path("made"))
    assert main(line.split()) == 0
    said = capsys.readouterr().err.splitlines()
    assert [each.split()[1] for each in said if "has no effect" in each] == unused


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *((f"sweep --clock-mhz {word}", "the comma") for word in ("111,1", "142,86", "50,62,5")),
        *((f"{name} --clock-mhz 111,1", "not a comma") for name in ("demo", "build")),
        *((f"{name} -o new.png/.", "names a folder") for name in ("demo", "sweep", "selftest")),
        ("selftest -o new/", "names a folder"),
        ("selftest -o -", "not a pipe"),
        ("demo -o -", "image suffix"),
        ("sweep --plot -", "image suffix"),
        ("build -o -", "a folder's name"),
        ("build --work=", "a folder's name"),
        ("build --flow=", "unknown flow"),
        ("prepare --jobs 0", "--jobs must be from 1"),
    ],
)
def test_what_could_be_misread_is_refused(line, cause, capsys):
    try:
        assert main(line.split()) == 1
    except SystemExit as usage:
        assert usage.code == 2
    assert cause in capsys.readouterr().err
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    "word", ["100,125", "10,20", "100,50", "111.1,5", "50,100,142.9", "100, 5"]
)
def test_commas_still_part_clocks(word):
    assert list(sweep._values("clock_mhz", [word])) == list(map(float, word.split(",")))


def test_a_sweep_goes_down_a_pipe(capsys):
    assert main(["sweep", "--m", "2", "8", "-o", "-"]) == 0
    out, said = capsys.readouterr()
    assert out.isascii() and list(pd.read_csv(io.StringIO(out)).m) == [2, 2, 8, 8]
    assert "EES541EP1" in said and list(Path().iterdir()) == []
    Path("piped.csv").write_text(out)
    assert len(ntru.load_sweep("piped.csv")) == 4
