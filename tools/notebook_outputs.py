"""Runs the notebooks, and stores their outputs in them. Name some to run only those."""

import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).resolve().parents[1] / "notebooks").glob("*.ipynb"))
WIDGET = "application/vnd.jupyter.widget-view+json"
_CELL_TIMEOUT_S = 1800  # a cell may have nine simulators to build
_SMALL_PICTURES = "--InlineBackend.rc={'figure.dpi': 80}"


def execute(path: Path, setup: str = "") -> Any:
    """The notebook, run in an empty folder under this Python, after the code in `setup`."""
    notebook = nbformat.read(path, as_version=4)
    arguments = [_SMALL_PICTURES, f"--IPKernelApp.code_to_run={setup}"]
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(
            notebook, timeout=_CELL_TIMEOUT_S, record_timing=False, extra_arguments=arguments
        )
        client.execute(cwd=folder)
    return notebook


def _reads_well_when_stored(output: Any) -> bool:
    """Progress bars and sliders need a running kernel, and importing pynq shows two scripts."""
    live = {WIDGET, "application/javascript"}
    return output.get("name") != "stderr" and live.isdisjoint(output.get("data", {}))


def store_outputs(path: Path) -> None:
    """Run one notebook, and write it back."""
    notebook = execute(path)
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = list(filter(_reads_well_when_stored, cell.outputs))
    nbformat.write(notebook, path)
    print(f"wrote {path}")


if __name__ == "__main__":
    for notebook_path in [Path(name) for name in sys.argv[1:]] or NOTEBOOKS:
        store_outputs(notebook_path)
