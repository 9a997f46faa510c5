"""Rewrites pynq_ntru/study/instruction_counts.csv."""

import tempfile
from collections.abc import Iterator
from dataclasses import astuple, fields
from pathlib import Path

from pynq_ntru import PARAMETER_SETS, NtruOverlay
from pynq_ntru.atomic import atomic_output
from pynq_ntru.native import lib
from pynq_ntru.ntru.designs import DESIGNS
from pynq_ntru.study.counts import COUNTS_FILE, DIGEST_PREFIX, KEY_COLUMNS, STOCK, TUNED, Counts
from pynq_ntru.study.workload import OPERATIONS, workload

from .counter import CountingBoard, build_tally
from .machine import PROCESSORS
from .sources import current_digest


def count_path(board: CountingBoard, path: str, engine: int) -> Iterator[tuple[object, ...]]:
    """A row for each set and operation."""
    for params in PARAMETER_SETS.values():
        work = workload(params)
        key = board.import_key(work)
        if path in DESIGNS:
            board.count(engine, "decrypt", key, work)  # loads the key
        for operation in OPERATIONS:
            yield path, params, operation, *astuple(board.count(engine, operation, key, work))


def count_all(board: CountingBoard) -> Iterator[tuple[object, ...]]:
    """Our C does the same work for every M, so each design is run with its default."""
    yield from count_path(board, STOCK, lib.NTRU_ENGINE_STOCK)
    yield from count_path(board, TUNED, lib.NTRU_ENGINE_SOFTWARE)
    for design in DESIGNS:
        with NtruOverlay(design, clock_mhz=50, simulate=True) as overlay:
            board.attach(overlay)
            yield from count_path(board, design, overlay.ntru.engine().kind)


def main() -> None:
    """Count on both architectures."""
    header = [*KEY_COLUMNS, *(field.name for field in fields(Counts))]
    lines = [DIGEST_PREFIX + current_digest("ntru"), ",".join(header)]
    with tempfile.TemporaryDirectory() as folder:
        tally = build_tally(Path(folder))
        for arch in PROCESSORS:
            board = CountingBoard(arch, Path(folder), tally)
            lines += [",".join(map(str, (arch, *row))) for row in count_all(board)]
    with atomic_output(COUNTS_FILE, force=True) as file:
        file.write("".join(f"{line}\n" for line in lines).encode())
    print(f"wrote {COUNTS_FILE}")


if __name__ == "__main__":
    main()
