"""One row for each form of each accelerator, and for each of the papers'."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from ...drivers.clock import TIMING_MARGIN, fastest_under_mhz
from ...errors import OverlayError
from ...hardware.boards import PYNQ_Z2
from ...hardware.catalog import require_build
from ...hardware.designs import Design, design_sources
from ...ntru.multiply import first_difference
from ..schemes import counted_call
from .lines import lines_of_code
from .ported import recorded
from .subjects import SUBJECTS, Subject

Row = dict[str, Any]

RTL, BLOCK_DIAGRAM, PORTED = FORMS = "RTL", "block diagram", "ported loop"
_BUILT = ("fmax_mhz", "luts", "ffs", "bram_tiles")
_COLUMNS = {
    "m": "Int64",
    "cycles": "Int64",
    "fmax_mhz": float,
    "luts": "Int64",
    "ffs": "Int64",
    "bram_tiles": float,
    "dsps": "Int64",
    "acceleration": float,
    "lines": "Int64",
    "toolkit_lines": "Int64",
}

# The poster's text has no more figures than this. The NTT paper's are from its tables 3, 4 and 6,
# for NewHope1024; its row for ported code is the smaller of the two that it cites.
_PUBLISHED_COLUMNS = ("cycles", *_BUILT, "dsps", "acceleration")
_PUBLISHED: dict[str, dict[str, tuple[float | None, ...]]] = {
    "multiplier": {"poster, RTL or HLS": (None, None, None, None, None, None, 2.4)},
    "NTT": {
        "paper, RTL": (None, 476, 842, 803, 5, 4, 2.27),
        "paper, block diagram": (4776, 455, 1110, 1342, 5, 4, 2.22),
        "paper, ported with directives": (7597, None, 21_167, 16_402, 11.5 / 2, 10, None),
    },
}


def _acceleration(subject: Subject, cycles: int, fmax_mhz: float) -> float:
    """The processor does as it was counted doing for the RTL, at the fastest safe clock."""
    call = counted_call(subject.params, subject.operation, subject.rtl.name)
    overlaps = tuple((part * cycles // call.cycles, work) for part, work in call.overlaps)
    clock_mhz = fastest_under_mhz(PYNQ_Z2, fmax_mhz / TIMING_MARGIN)
    software = counted_call(subject.params, subject.operation).microseconds()
    return software / replace(call, cycles=cycles, overlaps=overlaps).microseconds(clock_mhz)


def _lines(subject: Subject, design: Design) -> Row:
    """Of what the RTL and the block diagram do not have in common."""
    if design.description is None:
        own = set(design_sources(design)) - set(design_sources(subject.block_diagram))
        return {"lines": lines_of_code(path for path in own if path.stem != design.module)}
    own = set(design.description.own_sources)
    toolkit = set(design_sources(design)) - set(design_sources(subject.rtl)) - own
    return {
        "lines": lines_of_code(own),
        "toolkit_lines": lines_of_code(path for path in toolkit if path.stem != design.module),
    }


def _shipped(subject: Subject, design: Design) -> Row:
    m, case = subject.block_diagram.default_m, subject.case(0)
    build, call = require_build(PYNQ_Z2, design, m), subject.prepare_call(subject.params)
    with subject.overlay(design.name, m) as fpga:
        if mistake := first_difference(case.expected, case.on_overlay(fpga), "number", design.name):
            raise OverlayError(mistake)
        row = {"m": m, "cycles": fpga.last_cycles} | {name: getattr(build, name) for name in _BUILT}
        for _ in range(2):  # the first call loads the key
            call(fpga)
        return row | {"acceleration": _acceleration(subject, fpga.last_cycles, build.fmax_mhz)}


def _ported(subject: Subject) -> Row:
    """Its acceleration is a bound: the fabric's other work in a call is taken to be free."""
    record = recorded(subject.ported)
    row: Row = {name: float(record[name]) for name in ("cycles", *_BUILT)}
    cycles = int(row["cycles"]) * subject.cases_in_a_call
    return row | {"m": 1, "acceleration": _acceleration(subject, cycles, row["fmax_mhz"])}


def _rows(name: str, subject: Subject) -> Iterator[Row]:
    designs = subject.rtl, subject.block_diagram, subject.ported
    for form, design in zip(FORMS, designs, strict=True):
        figures = _ported(subject) if form == PORTED else _shipped(subject, design)
        yield {"accelerator": name, "form": form, "dsps": 0} | figures | _lines(subject, design)
    for form, values in _PUBLISHED[name].items():
        figures = dict(zip(_PUBLISHED_COLUMNS, values, strict=True))
        yield {"accelerator": name, "form": form} | figures


def compare_forms() -> pd.DataFrame:
    """By accelerator and form. docs/hls.md says how each column is found.

    It loads the four shipped overlays in turn, on a board or in simulation.
    """
    rows = [row for name, subject in SUBJECTS.items() for row in _rows(name, subject)]
    return pd.DataFrame(rows).set_index(["accelerator", "form"])[list(_COLUMNS)].astype(_COLUMNS)
