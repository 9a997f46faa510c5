"""Rewrites the table of figures in docs/overlays.md from the manifest."""

import re
from collections.abc import Iterable
from pathlib import Path

from pynq_ntru import paths
from pynq_ntru.atomic import atomic_output
from pynq_ntru.hardware.catalog import Build, read_manifest

PAGE = Path(__file__).resolve().parents[1] / "docs" / "overlays.md"

_TABLE = re.compile(r"^\| Overlay \| Clock, MHz \|.*\n(?:\|.*\n)*", re.MULTILINE)


def render_table(builds: Iterable[Build]) -> str:
    """The table, with a row for each build."""
    rows = [
        f"| `{b.stem}` | {b.fmax_mhz:.1f} | {b.luts:,} | {b.route_throughs:,} | {b.ffs:,} "
        f"| {b.bram_tiles:g} | {b.seed} |\n"
        for b in builds
    ]
    head = (
        "| Overlay | Clock, MHz | LUTs | Route-throughs | Flip-flops | Block RAM tiles | Seed |\n"
    )
    return "".join([head, "|---|--:|--:|--:|--:|--:|--:|\n", *rows])


def update(page: Path) -> None:
    """Rewrite the table in `page`, and nothing else."""
    text = _TABLE.sub(render_table(read_manifest(paths.OVERLAYS)), page.read_text("utf-8"))
    with atomic_output(page, force=True) as file:
        file.write(text.encode())


if __name__ == "__main__":
    update(PAGE)
