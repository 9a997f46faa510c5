"""Runs the notebooks, and stores their outputs in them. Name some to run only those."""

import base64
import io
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from PIL import Image

NOTEBOOKS = sorted(
    (Path(__file__).resolve().parents[1] / "notebooks").glob("*.ipynb"),
    key=lambda path: int(path.name.partition("_")[0]),
)
WIDGET = "application/vnd.jupyter.widget-view+json"
_CELL_TIMEOUT_S = 1800  # a cell may have nine simulators to build
_SMALL_PICTURES = "--InlineBackend.rc=figure.dpi=90"


def read(path: Path) -> Any:
    """The notebook as it is stored."""
    return nbformat.read(path, as_version=4)


def execute(notebook: Any, setup: str = "", **options: Any) -> Any:
    """Run it in an empty folder, after the code in `setup`. `options` are NotebookClient's."""
    arguments = [_SMALL_PICTURES, f"--IPKernelApp.code_to_run={setup}"]
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(
            notebook,
            timeout=_CELL_TIMEOUT_S,
            record_timing=False,
            extra_arguments=arguments,
            **options,
        )
        client.execute(cwd=folder)
    return notebook


def _reads_well_when_stored(output: Any) -> bool:
    """Progress and sliders need a running kernel, and importing pynq shows two scripts."""
    live = {WIDGET, "application/javascript"} & set(output.get("data", {}))
    progress = "pynq_ntru" in output.get("metadata", {})
    return not (live or progress or output.get("name") == "stderr")


def _shrunk(output: Any) -> Any:
    """A plot has few colours, and with a palette it takes less than half the room."""
    if "image/png" in output.get("data", {}):
        picture, file = (
            Image.open(io.BytesIO(base64.b64decode(output.data["image/png"]))),
            io.BytesIO(),
        )
        picture.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(file, "png")
        output.data["image/png"] = base64.b64encode(file.getvalue()).decode()
    return output


def store_outputs(path: Path) -> None:
    """Run one notebook, and write it back."""
    notebook = execute(read(path))
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = list(map(_shrunk, filter(_reads_well_when_stored, cell.outputs)))
    nbformat.write(notebook, path)
    print(f"wrote {path}")


if __name__ == "__main__":
    for notebook_path in [Path(name) for name in sys.argv[1:]] or NOTEBOOKS:
        store_outputs(notebook_path)
