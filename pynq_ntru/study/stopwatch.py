"""Times stock libntru and our paths on this processor, in C. It has a meaning only on a board."""

import time
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..hardware.boards import find_board
from ..native import ffi, lib
from ..ntru import batches
from ..ntru.batches import Decryption, Encryption, Engine
from ..ntru.designs import find_design
from ..ntru.overlay import NtruOverlay
from ..ntru.scheme import decrypt, encrypt
from ..ntru.status import raise_for
from .counts import STOCK, TUNED
from .model import fabric_time, processor_time
from .times import Split, Times
from .workload import Workload, wrong_result

WARM_UP = 5


@dataclass(frozen=True)
class Reading:
    """Fewer than half of all encryptions need a second attempt, so a median is of one attempt."""

    median_us: float
    spread_us: float  # from the first to the third quartile

    @classmethod
    def of(cls, nanoseconds: list[int]) -> "Reading":
        """Sum up a run of calls, without those that warmed the caches."""
        low, median, high = np.percentile(nanoseconds[WARM_UP:], (25, 50, 75)) / 1000
        return cls(float(median), float(high - low))


def _time_in_c(work: Workload, operation: str, engine: Engine, repeats: int) -> Reading:
    calls = WARM_UP + repeats
    decrypting = operation == "decrypt"
    batch = (
        Decryption(work.keys, [work.ciphertext] * calls)
        if decrypting
        else Encryption(work.keys, [work.message] * calls)
    )
    nanoseconds = ffi.new("uint64_t[]", calls)
    raise_for(lib.ntru_time_calls(batch.aim(engine), decrypting, nanoseconds), engine.fabric)

    distinct = list(set(batch.ciphertexts))
    if set(batch.messages) != {work.message} or not work.are_its_ciphertexts(distinct):
        raise wrong_result(operation)
    return Reading.of(list(nanoseconds))


def _time_in_python(work: Workload, operation: str, overlay: NtruOverlay, repeats: int) -> Reading:
    call = (
        partial(decrypt, work.ciphertext, work.keys, overlay=overlay)
        if operation == "decrypt"
        else partial(encrypt, work.message, work.keys.public, overlay=overlay)
    )
    nanoseconds = []
    for _ in range(WARM_UP + repeats):
        began = time.perf_counter_ns()
        call()
        nanoseconds.append(time.perf_counter_ns() - began)
    return Reading.of(nanoseconds)


def measure_times(
    overlay: NtruOverlay, work: Workload, operation: str, cycles: int, repeats: int
) -> Times:
    """Totals are timed, and the fabric's part is counted. The rest is split as the counts are."""
    stock = _time_in_c(work, operation, batches.STOCK, repeats)
    tuned = _time_in_c(work, operation, batches.SOFTWARE, repeats)
    with overlay.engine() as engine:
        ours = _time_in_c(work, operation, engine, repeats)
    from_python = _time_in_python(work, operation, overlay, repeats)

    def shares(path: str, total_us: float) -> Split:
        board = find_board(overlay.board)
        return processor_time(board, path, work.keys.params, operation).scaled_to(total_us)

    design = find_design(overlay.design)
    fabric = fabric_time(design, overlay.m, overlay.clock_mhz, work.keys.params, operation, cycles)
    return Times(
        cycles=cycles,
        software=shares(STOCK, stock.median_us),
        tuned=shares(TUNED, tuned.median_us),
        accelerated=fabric + shares(design.name, ours.median_us - fabric.total),
        software_spread_us=stock.spread_us,
        accelerated_spread_us=ours.spread_us,
        python_call_us=from_python.median_us,
    )
