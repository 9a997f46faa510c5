"""The notebooks run, and read well as they are stored."""

import re
from itertools import pairwise

import nbformat
import pytest

from tools.notebook_outputs import NOTEBOOKS, WIDGET, execute

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
MAX_BYTES = 400_000


def outputs_of(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def pictures_in(notebook):
    return sum("image/png" in output.get("data", {}) for output in outputs_of(notebook))


def text_of(notebook):
    return "\n".join(
        output.get("text") or output.get("data", {}).get("text/plain", "")
        for output in outputs_of(notebook)
    )


@each_notebook
def test_it_runs_and_draws_what_is_stored(path):
    notebook = execute(path)
    assert pictures_in(notebook) == pictures_in(nbformat.read(path, as_version=4))
    assert not re.search(r"Warning|^False$|: False", text_of(notebook), re.MULTILINE)
    # An error under the sliders goes to their widget, and fails no cell.
    assert "'output_type': 'error'" not in str(notebook.metadata.get("widgets"))


@each_notebook
def test_it_is_stored_with_small_clean_outputs(path):
    text, notebook = path.read_text(encoding="utf-8"), nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert outputs_of(notebook) and len(text) < MAX_BYTES
    assert WIDGET not in text
    assert not re.search(r"/(home|root|tmp|opt|usr)/", text_of(notebook))


def test_each_links_to_the_next():
    assert len(NOTEBOOKS) == 6
    for path, following in pairwise(NOTEBOOKS):
        assert f"]({following.name})" in path.read_text(encoding="utf-8")


def test_the_waveform_cell_copes_without_verilator():
    as_on_a_board = (
        "import pynq_ntru, pynq_ntru.sim.waveform as waveform\n"
        "def refuse(*_, **__): raise pynq_ntru.BuildError('simulation needs verilator')\n"
        "waveform.simulator_library = refuse"
    )
    assert "No waveform on this machine" in text_of(execute(NOTEBOOKS[1], as_on_a_board))
