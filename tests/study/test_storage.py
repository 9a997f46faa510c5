"""A sweep's CSV."""

import csv
import io
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import pynq_ntru as ntru

SAMPLE = Path(__file__).with_name("samples") / "sweep-1.csv"
NUMBER = re.compile(r"[\d.]+")


def sample_rows():
    return list(csv.reader(SAMPLE.read_text(encoding="utf-8-sig").splitlines()))


def load_rows(folder, rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    (folder / "sweep.csv").write_text(text.getvalue(), encoding="utf-8", newline="")
    return ntru.load_sweep(folder / "sweep.csv")


def with_cell(column, text):
    rows = sample_rows()
    rows[1][rows[0].index(column)] = text
    return rows


def each_number(change):
    return [[change(c) if NUMBER.fullmatch(c) else c for c in row] for row in sample_rows()]


def points_taken_for_thousands(cell):
    whole, _, decimals = cell.partition(".")
    return f"{int(whole + decimals):,}".replace(",", ".") if len(decimals) > 2 else whole


def test_a_table_comes_back_as_it_was(table, tmp_path):
    ntru.save_sweep(table, tmp_path / "sweep.csv")
    pd.testing.assert_frame_equal(ntru.load_sweep(tmp_path / "sweep.csv"), table, check_exact=True)


def test_so_does_an_empty_one(table, tmp_path):
    ntru.save_sweep(table[:0], tmp_path / "sweep.csv")
    loaded = ntru.load_sweep(tmp_path / "sweep.csv")
    assert loaded.empty and list(loaded) == list(table)


def test_the_stored_sample_of_format_1_loads():
    loaded = ntru.load_sweep(SAMPLE)
    expected = pd.read_csv(SAMPLE).fillna({"note": ""})
    pd.testing.assert_frame_equal(loaded[list(expected)], expected, check_dtype=False)
    assert set(loaded.batch) == {1} and loaded.python_acceleration.isna().all()
    assert {"ok", "not run"} <= set(loaded.status)
    assert set(loaded.format) == {"pynq-ntru sweep 1"}


def test_rows_of_format_1_can_be_saved_again_and_joined_to_new_ones(table, tmp_path):
    old, path = pd.read_csv(SAMPLE).fillna({"note": ""}), tmp_path / "sweep.csv"
    ntru.save_sweep(old, path)
    pd.testing.assert_frame_equal(ntru.load_sweep(path), ntru.load_sweep(SAMPLE))
    ntru.save_sweep(pd.concat([table.assign(batch=7), old]), path, force=True)
    assert list(ntru.load_sweep(path).batch) == [7] * len(table) + [1] * len(old)


SWAP_MARKS = str.maketrans(".,", ",.")
SPREADSHEETS = {
    "all quoted": (sample_rows, {"quoting": csv.QUOTE_ALL}),
    "tabs": (sample_rows, {"delimiter": "\t"}),
    "old Mac line ends": (sample_rows, {"lineterminator": "\r"}),
    "semicolons": (lambda: each_number(lambda c: c.replace(".", ",")), {"delimiter": ";"}),
    "quoted decimal commas": (lambda: each_number(lambda c: c.replace(".", ",")), {}),
    "thousands": (lambda: each_number(lambda c: f"{float(c):,.12g}"), {}),
    "German thousands": (
        lambda: each_number(lambda c: f"{float(c):,.12g}".translate(SWAP_MARKS)),
        {"delimiter": ";"},
    ),
    "scientific": (lambda: each_number(lambda c: f"{float(c):.11E}"), {}),
    "title and gaps": (lambda: [["My sweep"], [], *sample_rows(), ["", ""]], {}),
    "margins": (lambda: [["", *row, "", ""] for row in sample_rows()], {}),
    "columns moved": (lambda: [row[::-1] for row in sample_rows()], {}),
    "header again": (lambda: [*sample_rows(), sample_rows()[0]], {}),
    "retyped header": (
        lambda: [
            [f" {n.replace('_', ' ').title()} " for n in sample_rows()[0]],
            *sample_rows()[1:],
        ],
        {},
    ),
    "full-width digits": (lambda: with_cell("clock_mhz", "\uff11\uff10\uff10"), {}),
    "one decimal comma": (lambda: with_cell("fmax_mhz", "167,2"), {}),
    "retyped name": (lambda: with_cell("params", "ees541ep1 "), {}),
}


@pytest.mark.parametrize(("rows", "dialect"), SPREADSHEETS.values(), ids=SPREADSHEETS)
def test_a_trip_through_a_spreadsheet_changes_nothing(rows, dialect, tmp_path):
    pd.testing.assert_frame_equal(load_rows(tmp_path, rows(), **dialect), ntru.load_sweep(SAMPLE))


def test_users_text_stays_text_and_comes_back(table, tmp_path):
    remarks = ["=1+1", "+49 30", "-rf", "@SUM(A1)", "'=quoted", 'a, "b"\nc', "5 µs", "it's"]
    table = table[:8].assign(**{"=remark": remarks, "note": remarks, "gain": -1.5})
    ntru.save_sweep(table, tmp_path / "sweep.csv")
    with (tmp_path / "sweep.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = {cell for row in csv.reader(file) for cell in row}
    assert {cell for cell in cells if cell.startswith(tuple("=+-@"))} == {"-1.5"}
    pd.testing.assert_frame_equal(ntru.load_sweep(tmp_path / "sweep.csv"), table, check_exact=True)


def test_added_columns_come_back_with_their_names_and_types(table, tmp_path):
    table = table[:4].assign(
        Note="x",
        M=[1, 2, 3, 2**62 + 1],
        run=["007", "1e3", "1,5", "12"],
        words=["nan", "N/A", "True", "inf"],
        spaced=[" a", "b ", "c\r\nd", "'007"],
        gaps=["a", "", np.nan, "#N/A"],
        kept=[True, False, True, True],
        share=[1.0, 0.125, np.nan, np.inf],
        design=["mine, v2", "007", "stream", "=x"],
        **{"Clock MHz": 1.0},
    )
    ntru.save_sweep(table, tmp_path / "sweep.csv")
    pd.testing.assert_frame_equal(ntru.load_sweep(tmp_path / "sweep.csv"), table, check_exact=True)


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.astype({"design": "category", "m": "category", "note": "category"}),
        lambda table: table.astype({"m": float}),
        pd.DataFrame.convert_dtypes,
        lambda table: table.set_axis([0] * len(table), axis=0),
    ],
)
def test_other_types_and_indexes_are_saved_as_their_values(change, table, tmp_path):
    ntru.save_sweep(change(table), tmp_path / "sweep.csv")
    pd.testing.assert_frame_equal(ntru.load_sweep(tmp_path / "sweep.csv"), table)


def test_a_rounded_table_does_not_contradict_itself(table, tmp_path):
    ntru.save_sweep(table.round(), tmp_path / "sweep.csv")
    pd.testing.assert_frame_equal(ntru.load_sweep(tmp_path / "sweep.csv"), table.round())


def test_a_users_column_in_format_1_is_not_taken_for_one_of_format_2(tmp_path):
    header, *rows = sample_rows()
    loaded = load_rows(tmp_path, [[*header, "batch", "RTL"], *([*r, "A", "new"] for r in rows)])
    assert loaded.loc[0, ["batch", "your_batch", "rtl", "RTL"]].tolist() == [1, "A", "", "new"]


def test_a_name_in_tex_gets_latex_in_which_users_text_stays_text(table, tmp_path):
    rows = table[:2].assign(design=["a_b & 5%", r"\input{x}"])
    ntru.save_sweep(rows, tmp_path / "table.TEX")
    text = (tmp_path / "table.TEX").read_text()
    assert r"\begin{tabular}" in text and "modelled, not measured" in text
    assert rf"a\_b \& 5\% & 2 & encrypt & {rows.cycles[0]:,.0f} &" in text
    assert r"\textbackslash{}input\{x\} & 2 & decrypt" in text


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (lambda: [], "no header"),
        (lambda: [["a", "b"], [1, 2]], "no header"),
        (lambda: with_cell("format", "pynq-ntru sweep 3"), "up to 'pynq-ntru sweep 2', not"),
        (lambda: with_cell("format", "pynq-ntru sweep 2"), "lacks the columns batch"),
        (lambda: with_cell("acceleration", "3.Feb"), "line 2, column acceleration: '3.Feb' is not"),
        (lambda: with_cell("m", "2.5"), "not a whole number"),
        (lambda: with_cell("m", "1e99"), "m must be from 1 to 512"),
        (lambda: with_cell("m", ""), "column m: it has no value"),
        (lambda: with_cell("clock_mhz", "-100"), "line 2, column clock_mhz: a clock is above zero"),
        (lambda: with_cell("luts", "-5"), "column luts: '-5' is below zero"),
        (lambda: with_cell("cycles", "1e999"), "column cycles: '1e999' is not a number"),
        (lambda: each_number(points_taken_for_thousands), "columns contradict each other"),
        (lambda: with_cell("params", "EES1"), "line 2, column params: unknown params 'EES1'"),
        (lambda: with_cell("timing", "guessed"), "unknown timing"),
        (lambda: [row[1:] for row in sample_rows()], "lacks the columns board"),
        (lambda: [[*row, row[0]] for row in sample_rows()], "two columns named board"),
        (lambda: [sample_rows()[0], [*sample_rows()[1], "x"]], "line 2 has more cells"),
        (lambda: [sample_rows()[0], sample_rows()[1][:9]], "line 2, column format"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(rows, cause, tmp_path):
    with pytest.raises(ntru.FileFormatError, match=cause):
        load_rows(tmp_path, rows())


def test_so_are_other_files(tmp_path):
    (tmp_path / "book.xlsx").write_bytes(b"PK\x03\x04\xff\xfe")
    with pytest.raises(ntru.FileFormatError, match="save it as CSV in UTF-8"):
        ntru.load_sweep(tmp_path / "book.xlsx")
    (tmp_path / "cut.csv").write_bytes(SAMPLE.read_bytes().replace(b"26687", b"26\0\0\0"))
    with pytest.raises(ntru.FileFormatError, match="NUL"):
        ntru.load_sweep(tmp_path / "cut.csv")
    with pytest.raises(ntru.InputError, match="No such file"):
        ntru.load_sweep(tmp_path / "missing.csv")


def test_an_ambiguous_number_is_not_guessed(tmp_path):
    header, not_run = sample_rows()[0], sample_rows()[3]

    def luts(fmax):
        cells = dict(zip(header, not_run, strict=True)) | {"luts": "1,234", "fmax_mhz": fmax}
        return load_rows(tmp_path, [header, cells.values()]).luts[0]

    with pytest.raises(ntru.FileFormatError, match=r"column luts: .* decimal or for thousands"):
        luts("167")
    assert (luts("167.5"), luts("167,5")) == (1234, 1.234)


def test_nothing_is_overwritten_unless_forced(table, tmp_path):
    path = tmp_path / "sweep.csv"
    path.write_text("mine")
    with pytest.raises(ntru.OutputError, match="exists already"):
        ntru.save_sweep(table, path)
    assert path.read_text() == "mine"
    ntru.save_sweep(table, path, force=True)
    assert len(ntru.load_sweep(path)) == len(table)


def test_what_could_not_be_loaded_again_is_not_saved(table, tmp_path):
    with pytest.raises(ntru.ArgumentError, match="lacks a sweep's columns: timing"):
        ntru.save_sweep(table.drop(columns="timing"), tmp_path / "sweep.csv")
    with pytest.raises(ntru.ArgumentError, match=r"not load again: line 2, column clock_mhz"):
        ntru.save_sweep(table.assign(clock_mhz=-1), tmp_path / "sweep.csv")
    with pytest.raises(ntru.ArgumentError, match="path must be a path, not int"):
        ntru.save_sweep(table, 3)
    assert not list(tmp_path.iterdir())
