"""Rewrites the files in pynq_ntru/study/scheme_counts/: those of the groups named, or all."""

import json
import os
import sys
import tempfile
from pathlib import Path

from pynq_ntru.hardware.designs import find_design
from pynq_ntru.sim.builder import simulator_library
from pynq_ntru.study.schemes import COUNTS_FOLDER, KEY_COLUMNS

from ..emulator import EmulatedPython, functions_of
from ..table import write_counts
from .group import find_group, group_names


def count(python: EmulatedPython, name: str) -> None:
    """One group."""
    group = find_group(name)
    simulators = [simulator_library(find_design(design), m) for _, design, m in group.overlays]
    job: dict[str, object] = {"group": name, "simulators": list(map(os.fspath, simulators))}
    job |= {"functions": functions_of(python.extension), "xrt": os.fspath(python.xrt)}
    found = json.loads(python.run(f"{__package__}.calls", job))
    digest = group.digest(found["functions"])
    path = COUNTS_FOLDER / f"{name}.csv"
    write_counts(path, digest, found["functions"], KEY_COLUMNS, found["rows"])


def main() -> None:
    """Our C is compiled once for them all."""
    with tempfile.TemporaryDirectory() as folder:
        python = EmulatedPython("armhf", Path(folder))
        for name in sys.argv[1:] or group_names():
            count(python, name)


if __name__ == "__main__":
    main()
