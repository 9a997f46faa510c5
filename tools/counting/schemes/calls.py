"""Runs under the emulator: makes a group's calls, and prints the counts as JSON."""

import gc
import hashlib
import json
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import astuple, replace
from functools import partial
from pathlib import Path
from typing import Any

import pynq_ntru as ntru
from pynq_ntru.study.counts import OVERLAPPED, WHOLE
from pynq_ntru.study.scheme_calls import takes_overlay
from pynq_ntru.study.schemes import SOFTWARE

from .. import probe
from ..board import EmulatedBoard
from ..stages import mark_stages
from ..tracing import WARM_UP, functions_run, trace
from .group import Case, find_group

_NOISE = hashlib.shake_128(b"coins").digest(1 << 16)
_SLIGHT_OVERLAP = 300  # instructions, as between a start and the first poll; it is left out

_expected: dict[tuple[str, str], object] = {}


def _rows(cases: list[Case], overlay: Any) -> Iterator[tuple[object, ...]]:
    path, m = (overlay.design, overlay.m) if overlay else (SOFTWARE, 0)
    warm: set[str] = set()
    for params, operation, function in cases:
        call = partial(function, overlay=overlay) if takes_overlay(function) else function
        if overlay and call is function:
            continue

        def check(result: object, case: tuple[str, str] = (params, operation)) -> None:
            if _expected.setdefault(case, result) != result:
                raise AssertionError(f"{path} and software differ on {case}")

        for _ in range(1 if operation in warm else WARM_UP):
            call()
        warm.add(operation)
        probe.supply_random(_NOISE)  # a call may draw for the next one
        bytecodes = trace(call)
        probe.supply_random(_NOISE)
        whole, transfers = probe.count_by_transfer(call, check)
        point, cycles = (path, m, params, operation), overlay.last_cycles if overlay else 0
        yield *point, WHOLE, cycles, *astuple(replace(whole, bytecodes=bytecodes))
        for cycles, during in transfers:
            if during.instructions > _SLIGHT_OVERLAP or during.getrandom_calls:
                yield *point, OVERLAPPED, cycles, *astuple(during)


def main() -> None:
    """The collector is off: when it runs depends on all that came before."""
    job = json.load(sys.stdin)
    board = EmulatedBoard(Path(tempfile.mkdtemp(dir=Path.home())), Path(job["xrt"]))
    group = find_group(job["group"])
    mark_stages(job["functions"], group.stages)
    probe.supply_random(_NOISE)
    cases = list(group.cases())
    gc.disable()
    probe.ask(probe.Request.WATCH, True)
    rows = list(_rows(cases, None))
    for (kind, design, m), simulator in zip(group.overlays, job["simulators"], strict=True):
        with board.load(design, Path(simulator), m, getattr(ntru, kind)) as overlay:
            rows += _rows(cases, overlay)
    json.dump({"rows": rows, "functions": sorted(functions_run)}, sys.stdout)


if __name__ == "__main__":
    main()
