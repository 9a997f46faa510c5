"""Runs every combination of sets, designs, M, clocks and boards, and gives a table."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import datetime, timezone
from itertools import product
from typing import Any

import pandas as pd
from tqdm import tqdm

from ..arguments import as_flag, as_integer
from ..drivers import zynq
from ..drivers.clock import reachable_mhz, safe_mhz
from ..errors import FailedCheckError, NtruError, OverlayError
from ..hardware.boards import PYNQ_Z2, Board, find_board
from ..hardware.catalog import Build, find_build, rtl_name, speaking_for
from ..hardware.hwh import DOWNLOAD_MHZ
from ..ntru.designs import NtruDesign, find_design
from ..ntru.libntru.parameter_sets import ParameterSet, find_params
from ..sim.progress import bar_stream
from ..version import __version__
from .benches import Bench, BoardBench, ModelBench
from .model import COSTS
from .paper import MAIN_SET
from .plan import Plan, as_batch, as_clock, as_list
from .table import (
    ABOVE_TIMING,
    ESTIMATES,
    FAILED,
    FORMAT,
    MEASURED,
    MODELLED,
    NOT_RUN,
    OK,
    cells_of,
    make_table,
)
from .workload import OPERATIONS

DEFAULT_REPEATS = 51
_AREA_COLUMNS = ("fmax_mhz", "luts", "ffs", "bram_tiles")

Row = dict[str, Any]


def sweep(
    params: ParameterSet | str | Iterable[ParameterSet | str] = MAIN_SET,
    design: str | NtruDesign | Iterable[str | NtruDesign] = "stream",
    m: int | Iterable[int] | None = None,
    clock_mhz: float | Iterable[float] = DOWNLOAD_MHZ,
    board: str | Iterable[str] | None = None,
    *,
    batch: int | Iterable[int] = 1,
    estimate_area: bool = False,
    simulate: bool | None = None,
    repeats: int = DEFAULT_REPEATS,
    progress: bool = True,
) -> pd.DataFrame:
    """Compare the overlays with stock libntru: a row for each point and operation.

    The first six arguments take one value or several. `batch` is the number of messages in a call;
    times and cycles are always for one message. On a board, times are medians of `repeats`
    calls. Elsewhere, or with `simulate=True`, cycles come from the RTL and times from a model. The
    `timing` column says which. A point that cannot run has its reason in `status` and `note`.
    A `design` may be a `variant`. `estimate_area` adds Yosys's estimate to every point.
    Ctrl-C returns the finished rows, which say so in their `incomplete` column.
    """
    sets = as_list(params, "params", find_params)
    designs = as_list(design, "design", find_design)
    overlays = [(each, units) for each in designs for units in as_list(m, "m", each.units)]
    clocks = as_list(clock_mhz, "clock_mhz", as_clock)
    boards = [] if board is None else as_list(board, "board", find_board)
    batches = as_list(batch, "batch", as_batch)
    repeats = as_integer(repeats, "repeats", 3, 10_000)
    progress, estimate_area = as_flag(progress, "progress"), as_flag(estimate_area, "estimate_area")
    simulate = not zynq.is_zynq() if simulate is None else as_flag(simulate, "simulate")
    if estimate_area:
        from .area import require_yosys  # not above: a board needs no build flow

        require_yosys()

    bench: Bench
    if simulate:
        here, bench = PYNQ_Z2, ModelBench()
    else:
        here = _this_board(boards)
        bench = BoardBench(here, repeats)
    plan = Plan(overlays, boards or [here], clocks, sets, batches, estimate_area)
    return run_plan(plan, bench, progress)


def _this_board(asked_for: list[Board]) -> Board:
    try:
        return zynq.ZynqHost(None).board
    except OverlayError:
        if not asked_for:
            raise
    return zynq.ZynqHost(asked_for[0]).board  # an unlisted board that has the same part


def run_plan(plan: Plan, bench: Bench, progress: bool) -> pd.DataFrame:
    """The sweep itself."""
    when = datetime.now(timezone.utc).strftime("%Y-%m-%d %H:%M UTC")
    origin = f"pynq-ntru {__version__} at {when} from {bench.method}"
    rows: list[Row] = []
    incomplete = ""
    try:
        with closing(bench), progress_bar(plan.rows, progress) as bar:
            for design, m in plan.overlays:
                bar.set_description(f"{design.name}, M={m}")
                for row in _rows_of_overlay(plan, bench, design, m):
                    rows.append(row | {"provenance": f"{origin}; {row['provenance']}"})
                    bar.update()
    except KeyboardInterrupt:
        incomplete = f"the sweep was interrupted after {len(rows)} of {plan.rows} rows"
        warnings.warn(incomplete, stacklevel=3)

    trouble = Counter((r["status"], r["note"]) for r in rows if r["status"] in (NOT_RUN, FAILED))
    for (status, note), count in trouble.items():
        warnings.warn(f"{count} of {plan.rows} rows {status}: {note}", stacklevel=3)
    shared = {"timing": bench.timing, "incomplete": incomplete, "format": FORMAT}
    table = make_table(row | shared for row in rows)
    table.attrs["interrupted"] = bool(incomplete)
    return table


def progress_bar(rows: int, shown: bool) -> "tqdm[Any]":
    """On a terminal or in a notebook."""
    return tqdm(total=rows, unit="row", disable=not shown, file=bar_stream() if shown else None)


def _hardware_cells(design: NtruDesign, build: Build | None) -> Row:
    """Which Verilog a point ran, and what place and route made of that."""
    rtl = rtl_name(design, build.sources_sha256 if build and build.stale else None)
    cells: Row = {"rtl": rtl, "provenance": f"RTL {rtl}"}
    if design.changes is not None:
        cells["provenance"] += f" with the files of {design.changes.name}/"
    if build is not None:
        cells |= {name: getattr(build, name) for name in _AREA_COLUMNS}
        cells["safe_mhz"] = safe_mhz(build)
    return cells


def _estimate_cells(design: NtruDesign, m: int, board: Board, provenance: str) -> Row:
    from .area import estimate_area

    try:
        area = estimate_area(design, m, board=board.name)
    except NtruError as error:  # Verilog that simulates may yet not synthesize
        warnings.warn(f"no estimate for {design.stem(m)}: {error}", stacklevel=5)
        return {}
    cells = {name: getattr(area, name.removeprefix("estimated_")) for name in ESTIMATES}
    source = f"area estimated by {area.tool} {area.caveat}".strip()
    return cells | {"provenance": f"{provenance}; {source}"}


def _rows_of_overlay(plan: Plan, bench: Bench, design: NtruDesign, m: int) -> Iterator[Row]:
    try:
        bench.load(design, m)
        refusal = None
    except NtruError as error:
        status = FAILED if isinstance(error, FailedCheckError) else NOT_RUN
        refusal = {"status": status, "note": str(error)}

    for board in plan.boards:
        build = speaking_for(find_build(board, design, m), simulated=bench.timing == MODELLED)
        hardware = _hardware_cells(design, build)
        if plan.estimate_area:
            hardware |= _estimate_cells(design, m, board, hardware["provenance"])
        for request in plan.clocks_mhz:
            point: Row = {"board": board.name, "design": design.name, "m": m, **hardware}
            point |= {"requested_mhz": request, **_verdict(bench, board, build, request)}
            if refusal is not None:
                point |= refusal
            for params, batch, operation in product(plan.sets, plan.batches, OPERATIONS):
                row: Row = point | {"params": params.name, "batch": batch, "operation": operation}
                try:
                    if row["status"] not in (NOT_RUN, FAILED):
                        times = bench.times(board, row["clock_mhz"], params, operation, batch)
                        row |= cells_of(times)
                except NtruError as error:
                    row |= {"status": FAILED, "note": str(error)}
                yield row


def _verdict(bench: Bench, board: Board, build: Build | None, request_mhz: float) -> Row:
    """The clock that a point really gets, and whether it may run there."""
    clock = request_mhz
    try:
        bench.admit(board)
        clock = reachable_mhz(board, request_mhz)
    except NtruError as error:
        return {"clock_mhz": clock, "status": NOT_RUN, "note": str(error)}

    status, note = OK, ""
    if build is None:
        note = "no bitstream of this Verilog, so its timing is unknown"
    elif clock > safe_mhz(build):
        status = NOT_RUN if bench.timing == MEASURED else ABOVE_TIMING
        note = f"{build.stem} is safe up to {safe_mhz(build):.1f} MHz"
    if bench.timing == MODELLED and (lender := COSTS[board].assumed_from):
        note = "; ".join(filter(None, [note, f"timing constants assumed from the {lender.name}"]))
    return {"clock_mhz": clock, "status": status, "note": note}
