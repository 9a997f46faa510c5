"""The notebooks run, as they ship and as a user changes them, and read well as they are stored."""

import re
from itertools import pairwise

import nbformat
import pytest

from tests.notebooks.editing import (
    OTHER_INPUTS,
    code_cells,
    followed_by,
    outputs_of,
    path_of,
    pictures_in,
    solved,
    stored,
    text_of,
    with_inputs,
)
from tests.sim.listed import ONLY_LISTED_SIMULATORS
from tools.notebook_outputs import NOTEBOOKS, WIDGET, execute

each_notebook = pytest.mark.parametrize("number", OTHER_INPUTS)
MAX_BYTES = 400_000
CHEAP_TO_CHANGE = (1, 3, 5)
SLOW = (9,)  # as shipped
# Stop, as Jupyter sends it, at the second row of the sweep that is the `which`th to run.
STOP = """
import os, signal
from pynq_ntru.study.benches import ModelBench
seen, times = [], ModelBench.times
def stopping(bench, *point):
    seen.append(bench)
    if (len(set(seen)), seen.count(bench)) == ({which}, 2):
        os.kill(os.getpid(), signal.SIGINT)
    return times(bench, *point)
ModelBench.times = stopping
"""


def changed(number):
    return with_inputs(stored(number), OTHER_INPUTS[number][0])


def check_is_clean(cells):
    assert not re.search(r"Warning|^False$|: False|\bnan\b|NaN", text_of(cells), re.MULTILINE)
    assert not [output for output in outputs_of(cells) if output.get("name") == "stderr"]


def check_follows_the_inputs(number, cells):
    check_is_clean(cells)
    for words in OTHER_INPUTS[number][1]:
        assert words in text_of(cells)


@pytest.mark.parametrize(
    "number", [pytest.param(n, marks=[pytest.mark.long] * (n in SLOW)) for n in OTHER_INPUTS]
)
def test_it_runs_and_draws_what_is_stored(number):
    """Some then run on in the same kernel with other inputs, and the lab with its solutions."""
    notebook = stored(number)
    again = code_cells(changed(number)) if number in CHEAP_TO_CHANGE else []
    again += code_cells(solved(stored(number)), "exercise")
    cells = execute(followed_by(notebook, again), ONLY_LISTED_SIMULATORS).cells
    first, second = cells[: len(notebook.cells)], cells[len(notebook.cells) :]
    assert pictures_in(first) == pictures_in(notebook.cells)
    check_is_clean(first)
    if number in CHEAP_TO_CHANGE:
        check_follows_the_inputs(number, second)
    if number == 7:
        assert text_of(first).count(": not started. ") == text_of(second).count(": solved. ") == 10


@pytest.mark.parametrize("number", SLOW)
def test_a_slow_one_runs_with_smaller_inputs(number):
    check_follows_the_inputs(number, execute(changed(number), ONLY_LISTED_SIMULATORS).cells)


@pytest.mark.long
@each_notebook
def test_other_inputs_and_every_cell_again(number, kernel):
    notebook = solved(changed(number))
    once = code_cells(notebook)
    # Backward, so that each cell meets what all the later ones have left.
    cells = code_cells(execute(followed_by(notebook, once[::-1]), kernel_name=kernel))
    first, second = cells[: len(once)], cells[len(once) :]
    check_follows_the_inputs(number, first)
    check_follows_the_inputs(number, second)
    assert pictures_in(first) == pictures_in(second) == pictures_in(stored(number).cells)
    assert text_of(first).count(": solved. ") == len(code_cells(notebook, "exercise"))


@pytest.mark.long
@pytest.mark.parametrize(
    ("number", "which", "table"),
    [(3, 1, "table"), (4, 1, "table"), (4, 4, "same"), (5, 2, "table"), (6, 2, "table")],
)
def test_stop_stops_the_run(number, which, table, kernel):
    """And a user who goes on by hand is told again, by each cell that uses the table."""
    notebook = changed(number)
    execute(notebook, STOP.format(which=which), allow_errors=True, kernel_name=kernel)
    users = [cell for cell in code_cells(notebook) if re.search(rf"\b{table}\b", cell.source)]
    assert len(users) > 1
    for cell in code_cells(notebook):
        errors = [output.ename for output in cell.outputs if output.output_type == "error"]
        assert errors == ["IncompleteSweepError"] * (cell in users), cell.source


@each_notebook
def test_it_is_stored_with_small_clean_outputs(number):
    text, notebook = path_of(number).read_text(encoding="utf-8"), stored(number)
    nbformat.validate(notebook)
    cells = code_cells(notebook)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert code_cells(notebook, "parameters") == cells[:1]
    assert outputs_of(cells) and len(text) < MAX_BYTES
    assert WIDGET not in text
    assert "](../" not in text, "only the notebooks are delivered to a board"
    assert not re.search(r"/(home|root|tmp|opt|usr)/|Building|row/s", text_of(cells))


def test_each_links_to_the_next():
    assert len(NOTEBOOKS) == len(OTHER_INPUTS)
    for path, following in pairwise(NOTEBOOKS):
        assert f"]({following.name})" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("design", ["lite", "stream", "sves"])
def test_a_design_is_explained_before_it_is_used(design):
    assert f"| `{design}` |" in stored(1).cells[0].source


def test_the_waveform_cell_copes_without_verilator():
    as_on_a_board = (
        "import pynq_ntru, pynq_ntru.sim.waveform as waveform\n"
        "def refuse(*_, **__): raise pynq_ntru.BuildError('simulation needs verilator')\n"
        "waveform.simulator_library = refuse"
    )
    assert "No waveform on this machine" in text_of(execute(stored(2), as_on_a_board).cells)
