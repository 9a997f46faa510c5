"""Runs under the emulator: makes each call that the model needs, and prints the counts as JSON."""

import gc
import hashlib
import json
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import astuple, replace
from functools import partial
from pathlib import Path
from typing import Any

import pynq_ntru as ntru
from pynq_ntru.native import lib
from pynq_ntru.native.caller import Caller
from pynq_ntru.ntru import batches
from pynq_ntru.study.counts import (
    FROM_C,
    FROM_PYTHON,
    GENERATE,
    OVERLAPPED,
    STOCK,
    TUNED,
    WHOLE,
    Counts,
)
from pynq_ntru.study.timed_calls import TimedCalls
from pynq_ntru.study.workload import OPERATIONS, Workload, workload, wrong_result

from . import probe
from .board import EmulatedBoard
from .stages import mark_stages
from .tracing import WARM_UP, functions_run, trace

JOB: dict[str, Any] = {}  # see __main__.py
Row = tuple[object, ...]
Parts = tuple[Counts, Counts]


def from_c(work: Workload, operation: str, engine: batches.Engine) -> Parts:
    """What a board's stopwatch times."""
    calls = TimedCalls(work, operation, 1)
    calls.singly(engine)
    whole, part = probe.count(lambda: calls.singly(engine), lambda _: calls.check(work.ciphertext))
    return whole.of_c(), part.of_c()


def keeping_responses(work: Workload, overlay: Any) -> AbstractContextManager[None]:
    """A simulator's path is named for its sources."""
    origin = JOB["simulators"][overlay.design].encode() + work.keys.private.to_bytes()
    return probe.keeping_responses(Path(JOB["responses"], hashlib.sha256(origin).hexdigest()[:16]))


def from_python(work: Workload, operation: str, overlay: Any, batch: int, first: bool) -> Parts:
    """A user's call, as one of many like it."""
    call = work.python_call(operation, overlay, batch)
    expected = work.ciphertext if operation == "encrypt" else work.message

    def check(result: object) -> None:
        if result != (expected if batch == 1 else [expected] * batch):
            raise wrong_result(operation)

    if batch <= 2:
        for _ in range(WARM_UP if first else 2):
            call()
    with keeping_responses(work, overlay) if overlay and batch > 2 else nullcontext():
        whole, part = probe.count(call, check)
        bytecodes = trace(call) if first or batch == 1 else 0
    return replace(whole, bytecodes=bytecodes * (batch == 1)), part


def path_rows(path: str, overlay: Any) -> Iterator[Row]:
    """Every salt is the workload's, so each encryption takes one attempt."""
    for params in JOB["sets"]:
        work, first = workload(ntru.PARAMETER_SETS[params]), params == JOB["sets"][0]
        probe.supply_random(work.salt, restarts=True)
        for operation in reversed(OPERATIONS):  # a decryption loads both keys
            calls = {
                (FROM_PYTHON, batch): from_python(work, operation, overlay, batch, first)
                for batch in JOB["batches"].get(path, [])
            }
            if overlay is None:
                engine = batches.STOCK if path == STOCK else batches.SOFTWARE
                calls[FROM_C, 1] = from_c(work, operation, engine)
            else:
                with overlay.engine() as engine:
                    calls[FROM_C, 1] = from_c(work, operation, engine)
            for (caller, batch), (whole, part) in calls.items():
                yield path, params, operation, caller, WHOLE, batch, *astuple(whole)
                if overlay is not None:
                    yield path, params, operation, caller, OVERLAPPED, batch, *astuple(part)


def key_rows() -> Iterator[Row]:
    """`generate_keypair`, on the same random bytes in every run."""
    for params in JOB["sets"]:
        call = partial(ntru.generate_keypair, params)
        probe.supply_random(hashlib.shake_128(b"keys").digest(1 << 20))
        bytecodes = trace(call)
        for _ in range(WARM_UP if params == JOB["sets"][0] else 0):
            call()
        counts = replace(probe.count(call)[0], bytecodes=bytecodes)
        yield STOCK, params, GENERATE, FROM_PYTHON, WHOLE, 1, *astuple(counts)


def all_rows(board: EmulatedBoard) -> Iterator[Row]:
    """Each design is run with its default M."""
    if STOCK in JOB["batches"]:
        probe.ask(probe.Request.WATCH, True)
        yield from path_rows(STOCK, None)
        yield from path_rows(TUNED, None)
        yield from key_rows()
    for design, simulator in JOB["simulators"].items():
        probe.supply_random(b"")
        with board.load(design, Path(simulator)) as overlay:
            yield from path_rows(design, overlay)


def warm_up_interrupts() -> None:
    """C asks for them so seldom that a few calls would not do it."""
    caller = Caller()
    for _ in range(10 * WARM_UP):
        lib.python_may_continue(caller.native.context)


def main() -> None:
    """The collector is off: when it runs depends on all that came before."""
    JOB.update(json.load(sys.stdin))
    board = EmulatedBoard(Path.home(), Path(JOB["xrt"]))
    mark_stages(JOB["functions"])
    for params in JOB["sets"]:
        workload(ntru.PARAMETER_SETS[params])
    warm_up_interrupts()
    gc.disable()
    json.dump({"rows": list(all_rows(board)), "functions": sorted(functions_run)}, sys.stdout)


if __name__ == "__main__":
    main()
