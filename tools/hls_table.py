"""Rewrites the table in docs/hls.md. First it measures any ported loop whose record is stale,
which takes the open flow's tools and a few minutes.
"""

import csv

import pandas as pd

from pynq_ntru.flow import open_flow
from pynq_ntru.flow.process import timed_progress, work_folder
from pynq_ntru.flow.tools import find_toolchain
from pynq_ntru.hardware.catalog import rtl_digest
from pynq_ntru.study.hls import SUBJECTS, compare_forms, run_ported
from pynq_ntru.study.hls.ported import RECORD, recorded

from .figures import markdown, replace_table

_COLUMNS = {
    "m": ("M", "{}"),
    "cycles": ("Cycles", "{:,}"),
    "fmax_mhz": ("MHz", "{:.0f}"),
    "luts": ("LUTs", "{:,}"),
    "ffs": ("Flip-flops", "{:,}"),
    "bram_tiles": ("Block RAM", "{:g}"),
    "dsps": ("DSPs", "{}"),
    "acceleration": ("Acceleration", "{:.2f}x"),
    "lines": ("Lines", "{}"),
    "toolkit_lines": ("Toolkit", "{}"),
}


def _record_of(accelerator: str) -> dict[str, object]:
    design = SUBJECTS[accelerator].ported
    if (record := recorded(design)).get("sources_sha256") == rtl_digest(design):
        return dict(record)
    cycles = run_ported(accelerator)
    with work_folder(None) as work:
        routed = open_flow.route(
            design, 1, work, find_toolchain(), progress=timed_progress(), rehearse=False
        )
    figures = {name: getattr(routed, name) for name in ("fmax_mhz", "luts", "ffs", "bram_tiles")}
    return {"design": design.name, "cycles": cycles, **figures, "sources_sha256": rtl_digest(design)}


def renew_record() -> None:
    """The ported loops' cycles, area and clock."""
    records = list(map(_record_of, SUBJECTS))
    with RECORD.open("w", encoding="utf-8") as file:
        writer = csv.DictWriter(file, records[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(records)


def table(forms: pd.DataFrame) -> str:
    """What `compare_forms` gave, with a gap where a paper gives no figure."""

    def cell(value: object, column: str) -> str:
        return "" if pd.isna(value) else _COLUMNS[column][1].format(value)

    rows = (
        [*place, *(cell(forms.loc[place, column], column) for column in _COLUMNS)]
        for place in forms.index
    )
    return markdown(["Accelerator", "Form", *(title for title, _ in _COLUMNS.values())], rows)


if __name__ == "__main__":
    renew_record()
    replace_table("hls.md", "forms", table(compare_forms()))
