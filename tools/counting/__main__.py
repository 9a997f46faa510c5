"""Rewrites pynq_ntru/study/instruction_counts.csv."""

import json
import os
import tempfile
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import Any

from pynq_ntru import PARAMETER_SETS
from pynq_ntru.ntru.designs import DESIGNS
from pynq_ntru.sim.builder import simulator_library
from pynq_ntru.study.counts import (
    COUNTS_FILE,
    KEY_COLUMNS,
    STOCK,
)

from ..arm_sysroot import ROOT, TRIPLETS
from .emulator import EmulatedPython, functions_of
from .sources import current_digest
from .table import write_counts

# The batches that are counted. A path's last holds whatever that does only once in many messages.
BATCHES = {
    STOCK: [1, 2, 6],
    "lite": [1, 2, 18],
    "stream": [1, 2, 18],
    "sves": [1, 2, 48],
    "sves-array": [1, 2, 48, 1000],
}
RESPONSES = ROOT / "build/arm/responses"


def count(
    arch: str, batches: Mapping[str, list[int]], sets: Iterable[str] = PARAMETER_SETS
) -> tuple[list[list[Any]], list[str]]:
    """The rows of the paths in `batches`, and the Python functions that their calls ran."""
    simulators = {
        name: os.fspath(simulator_library(design, design.default_m))
        for name, design in DESIGNS.items()
        if name in batches
    }
    job: dict[str, object] = {"sets": list(sets), "batches": batches, "simulators": simulators}
    job["responses"] = os.fspath(RESPONSES)
    with tempfile.TemporaryDirectory() as folder:
        python = EmulatedPython(arch, Path(folder))
        job |= {"functions": functions_of(python.extension), "xrt": os.fspath(python.xrt)}
        found = json.loads(python.run(f"{__package__}.calls", job))
    return [[arch, *row] for row in found["rows"]], found["functions"]


def main() -> None:
    """The array takes longest. Its second architecture finds the RTL's responses kept."""
    array = {"sves-array": BATCHES["sves-array"]}
    others = {path: sizes for path, sizes in BATCHES.items() if path not in array}
    with ThreadPoolExecutor() as pool:
        halves = pool.map(lambda half: [count(arch, half) for arch in TRIPLETS], (others, array))
        results = list(chain(*halves))
    functions = sorted({function for _, functions in results for function in functions})
    rows = [row for rows, _ in results for row in rows]
    write_counts(COUNTS_FILE, current_digest("ntru", functions), functions, KEY_COLUMNS, rows)


if __name__ == "__main__":
    main()
