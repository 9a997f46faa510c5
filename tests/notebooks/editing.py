"""What a user does to a notebook, and what they then see in it."""

import copy
import inspect
import re

from nbformat.v4 import new_code_cell

from tests.notebooks import lab_solutions
from tools.notebook_outputs import NOTEBOOKS, read

SPANISH = "¿Dónde está el señor Núñez? 5 €"
# For each notebook: other inputs, and what it must then say. They need no further simulator.
OTHER_INPUTS = {
    1: (
        {"message": SPANISH, "params": "ees1087ep2", "design": "sves", "m": 16, "clock_mhz": 120},
        [f"cycles: {SPANISH}", "sves, M=16, 111.1 MHz", "EES1087EP2 takes"],
    ),
    2: (
        {"h": [1999, 1024, 3, 1500, 1023], "r": [-1, 1, 0, 1, 1], "params": "EES401EP1"},
        ["array([  51,  430, 1496, 1525, 1452])", "401"],
    ),
    3: (
        {"sets": "ees659ep1", "design": "lite", "units": [8, 2], "clocks_mhz": [150, 250]},
        ["lite, M = 2, EES659EP1, 142.9 MHz"],
    ),
    4: (
        {
            "sets": ["EES761EP1", "EES659EP1"],
            "overlays": {"sves": 16, "Stream": [2, 64]},
            "clock_mhz": 140,
            "ultra96_clocks_mhz": 200,
        },
        ["sves", "125.0"],
    ),
    5: (
        {
            "params": "EES659EP1",
            "operation": "Decrypt",
            "spare_luts": 500,
            "candidates": {"lite": 2, "stream": [8, 443]},
            "clocks_mhz": 150,
        },
        ["Nothing fits in 500 LUTs", "Left out, with no bitstream: stream with M = 443"],
    ),
    6: (
        {
            "sets": "EES659EP1",
            "stream_m": 8,
            "sves_m": 16,
            "clock_mhz": 200,
            "batch": 7,
            "batch_set": "EES761EP1",
            "rings": {11: [0, 11], 743: 494},
            "rotator_units": 32,
        },
        ["too fast", "cycles, M = 32"],
    ),
    7: (
        {"name": "María José", "message": SPANISH, "params": "EES1499EP1", "units": 64},
        [f"decrypts: {SPANISH}", "EES1499EP1, step by step"],
    ),
    8: (
        {"n": 512, "q": 3329, "clock_mhz": 100, "params": "newhope512"},
        ["x^4 - 17", "NewHope512: a key of 928 bytes"],
    ),
    9: (
        {"sizes": [512, 200], "methods": ["Sliding"], "clock_mhz": 120, "key_bits": 1024},
        ["111.1 MHz", "167,072", "RSA-1024: 201,670 cycles"],
    ),
    10: (
        {"ternary_n": 101, "weight": 7, "ntt_n": 256, "q": 3329},
        ["N = 101, weight 7", "n = 256, q = 3329"],
    ),
    11: (
        {"sets": ["newhope512", "EES659EP1"], "role": "public", "luts": 1500},
        ["NewHope512 encapsulate", "Within 1,500 LUTs"],
    ),
}


def path_of(number):
    (path,) = (path for path in NOTEBOOKS if path.name.startswith(f"{number}_"))
    return path


def stored(number):
    return read(path_of(number))


def code_cells(notebook, tag=None):
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return [cell for cell in cells if tag is None or tag in cell.metadata.get("tags", ())]


def with_inputs(notebook, inputs):
    """Each is typed over the line that sets it, in the first cell."""
    (cell,) = code_cells(notebook, "parameters")
    for name, value in inputs.items():
        cell.source, lines = re.subn(rf"(?m)^{name} = .*$", f"{name} = {value!r}", cell.source)
        assert lines == 1, name
    return notebook


def solved(notebook):
    for cell in code_cells(notebook, "exercise"):
        stub, name = re.match(r"def (\w+).*\n.*\n", cell.source).group(0, 1)
        solution = inspect.getsource(getattr(lab_solutions, name))
        assert solution.splitlines()[0] == stub.splitlines()[0]
        cell.source = cell.source.replace(stub, solution)
    return notebook


def followed_by(notebook, cells):
    """As if these were run next."""
    longer = copy.deepcopy(notebook)
    longer.cells += [new_code_cell(cell.source) for cell in cells]
    return longer


def outputs_of(cells):
    return [output for cell in cells for output in cell.get("outputs", [])]


def pictures_in(cells):
    return sum("image/png" in output.get("data", {}) for output in outputs_of(cells))


def text_of(cells):
    texts = []
    for output in outputs_of(cells):
        data = output.get("data", {})
        texts += [
            output.get("text"),
            output.get("evalue"),
            *map(data.get, ("text/plain", "text/html")),
        ]
    return "\n".join(filter(None, texts))
