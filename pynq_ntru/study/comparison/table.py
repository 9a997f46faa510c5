"""The comparison's table: a row for each set, operation and way to run it."""

import warnings
from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd

from ...arguments import as_flag, as_instance, as_integer, look_up
from ...drivers.clock import fastest_safe_mhz
from ...drivers.host import choose_host
from ...errors import ArgumentError
from ...hardware.boards import Board
from ...hardware.catalog import Build, builds
from ..plan import as_list
from ..schemes import SOFTWARE
from ..sweeps import progress_bar
from .contenders import HISTORY, NTRUENCRYPT, ROLES, Contender, contenders
from .timers import Model, Stopwatch

DEFAULT_REPEATS = 11
_SIZE_COLUMNS = ("public_key_bytes", "private_key_bytes", "ciphertext_bytes")
_SET_COLUMNS = ("scheme", "params", "security_bits", *_SIZE_COLUMNS)
COLUMNS = (
    *_SET_COLUMNS,
    *("operation", "role", "design", "m", "clock_mhz", "luts", "bram_tiles", "cycles", "time_us"),
    *("baseline", "baseline_us", "acceleration", "timing", "board"),
)
# libntru's choices for 128 to 256 bits.
_NTRUENCRYPT_SETS = ("EES613EP1", "EES887EP1", "EES1171EP1")


def _is_usual(each: Contender) -> bool:
    return each.params in _NTRUENCRYPT_SETS or each.scheme not in (NTRUENCRYPT, *HISTORY)


def _named(name: object) -> Contender:
    return look_up(contenders(), getattr(name, "name", name), "parameter set")


def _largest_builds(board: Board, chosen: list[Contender], *, prebuilt: bool) -> list[Build]:
    """Of each design that serves a set. The model's counts are for the prebuilt ones."""
    usable = [each for each in builds(board) if not (each.unchecked or each.stale)]
    usable = [each for each in usable if not prebuilt or each.m in each.design.shipped]
    largest = {each.design.name: each for each in sorted(usable, key=lambda each: each.m)}
    names = dict.fromkeys(name for each in chosen for name in each.designs)
    if missing := [name for name in names if name not in largest]:
        warnings.warn(
            f"left out, as the {board.name} has no bitstream of them: {', '.join(missing)}",
            stacklevel=4,
        )
    return [largest[name] for name in names if name in largest]


def _rows(
    timer: Model | Stopwatch, chosen: list[Contender], shown: bool
) -> Iterator[dict[str, Any]]:
    overlays = _largest_builds(timer.board, chosen, prebuilt=isinstance(timer, Model))
    with progress_bar(len(chosen) + len(overlays), shown) as bar:
        for each in chosen:
            for timing in timer.in_software(each):
                yield timing._asdict() | {"design": SOFTWARE, "luts": 0, "bram_tiles": 0}
            bar.update()
        for build in overlays:
            served = [each for each in chosen if build.design.name in each.designs]
            clock = fastest_safe_mhz(timer.board, build)
            cells = {"design": build.design.name, "m": build.m, "clock_mhz": clock}
            cells |= {"luts": build.luts, "bram_tiles": build.bram_tiles}
            yield from (timing._asdict() | cells for timing in timer.through(build, clock, served))
            bar.update()


def compare(
    params: str | Iterable[str] | None = None,
    *,
    simulate: bool | None = None,
    repeats: int = DEFAULT_REPEATS,
    progress: bool = True,
) -> pd.DataFrame:
    """Time each scheme's operations from Python, in software and through each of its overlays.

    `params` names sets of any scheme. By default they are three of NTRUEncrypt's, and all those of
    ntru-pke, NTRU-HPS, NTRU-HRSS, ML-KEM and RSA. Each design has its largest bitstream, at its
    fastest safe clock. On a board, times are medians of `repeats` calls. Elsewhere, or with
    `simulate=True`, they are modelled for a Pynq-Z2. The `timing` column says which.
    """
    usual = list(filter(_is_usual, contenders().values()))
    chosen = usual if params is None else as_list(params, "params", _named)
    repeats, progress = as_integer(repeats, "repeats", 3, 10_000), as_flag(progress, "progress")
    host = choose_host(None, simulate)
    timer = Model() if host.simulated else Stopwatch(host, repeats)
    rows = list(_rows(timer, chosen, progress))
    baseline_us = {
        (r["params"], r["operation"]): r["time_us"] for r in rows if r["design"] == SOFTWARE
    }
    for row in rows:
        each = contenders()[row["params"]]
        row |= {name: getattr(each, name) for name in (*_SET_COLUMNS, "baseline")}
        row |= {"role": ROLES[row["operation"]], "timing": timer.timing, "board": timer.board.name}
        row["baseline_us"] = baseline_us[row["params"], row["operation"]]
        row["acceleration"] = row["baseline_us"] / row["time_us"]
    places = {key: place for place, key in enumerate(baseline_us)}
    rows.sort(key=lambda row: places[row["params"], row["operation"]])
    return pd.DataFrame(rows, columns=COLUMNS).astype({"m": "Int64", "cycles": "int64"})


def checked(table: pd.DataFrame) -> pd.DataFrame:
    """Raise unless `table` is some of `compare`'s rows."""
    if as_instance(table, "table", pd.DataFrame).empty or not {*COLUMNS} <= {*table.columns}:
        raise ArgumentError("table must have the columns that compare() gives, and a row")
    return table


def fastest(table: pd.DataFrame) -> pd.DataFrame:
    """The quickest row of each set and operation."""
    least = checked(table).groupby(["params", "operation"])["time_us"].transform("min")
    return table[table["time_us"] == least]
