"""Runs what the paper ran: its two interfaces on its two boards, at its clocks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import pandas as pd

from ...drivers import zynq
from ...errors import NtruError
from ...hardware.boards import PYNQ_Z2, ULTRA96, Board
from ...ntru.designs import LITE, STREAM
from ...ntru.libntru.parameter_sets import PARAMETER_SETS
from ..area import AreaEstimate, estimate_area
from ..paper import AREA_M, FACTORS, MAIN_SET
from ..plan import as_list
from ..sweeps import sweep
from ..table import FAILED, incompleteness

CLOCKS_MHZ = {PYNQ_Z2: (100, 125), ULTRA96: (100, 150, 215, 250)}
M_FOR_ALL_SETS = {LITE.name: 8, STREAM.name: 6}

Units = Mapping[str, Sequence[int]]
Estimates = Mapping[tuple[Board, str, int, str], AreaEstimate]  # by board, design, M and part


@dataclass(frozen=True)
class Evidence:
    """All that the figures and tables are made from."""

    units: Units
    table: pd.DataFrame
    estimates: Estimates


def choose_units(m: object) -> Units:
    """Each design's values of M: by default the shipped ones, and those in the paper's text."""
    units = {}
    for design in (LITE, STREAM):
        usual = [*design.shipped, *(each.m for each in FACTORS if each.design == design.name)]
        chosen = as_list(usual if m is None else m, "m", design.units)
        units[design.name] = sorted({*chosen, AREA_M, M_FOR_ALL_SETS[design.name]})
    return units


def run_sweeps(units: Units, simulate: bool, progress: bool) -> pd.DataFrame:
    """Measured on the board that this is, unless `simulate`, and modelled for the other."""
    here = None if simulate else zynq.ZynqHost(None).board
    other_sets = [name for name in PARAMETER_SETS if name != MAIN_SET]
    parts = []
    for (board, clocks), design in product(CLOCKS_MHZ.items(), units):
        for sets, m in (([MAIN_SET], units[design]), (other_sets, [M_FOR_ALL_SETS[design]])):
            part = sweep(
                sets, design, m, clocks, board.name, simulate=board != here, progress=progress
            )
            if incompleteness(part):
                raise KeyboardInterrupt
            parts.append(part)
    table = pd.concat(parts, ignore_index=True)
    failures = table["note"][(table["status"] == FAILED) | table["acceleration"].isna().all()]
    if not failures.empty:
        raise NtruError(f"the paper's sweeps could not be run: {failures.iloc[0]}")
    return table


def run_estimates(units: Units, table: pd.DataFrame) -> Estimates:
    """Every IP block, and the whole overlay where place and route has not reported on it."""
    reported = set(table.dropna(subset=["luts"])[["board", "design", "m"]].itertuples(index=False))
    return {
        (board, design, m, part): estimate_area(design, m, board=board.name, part=part)
        for board, design, part in product(CLOCKS_MHZ, units, ("ip", "overlay"))
        for m in units[design]
        if part == "ip" or (board.name, design, m) not in reported
    }
