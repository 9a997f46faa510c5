"""The timing model: against the paper, against arithmetic, and against the project's targets."""

import math

import pytest

import pynq_ntru as ntru
from pynq_ntru.hardware.boards import PYNQ_Z2, ULTRA96
from pynq_ntru.study import paper
from pynq_ntru.study.counts import STOCK, counts_of
from pynq_ntru.study.model import processor_time

SET = ntru.PARAMETER_SETS["EES541EP1"]


def test_it_reproduces_the_papers_factors_within_a_fifth():
    table = paper.calibration()
    published = [1.05, 1.48, 2.25, 2.5, 1.7, 2.8, 2.0, 3.1, 1.0, 1.7]
    assert list(table.model) == pytest.approx(published, rel=0.2)
    assert list(table.fitted) == [True] * 4 + [False] * 6


def test_the_ultra96s_software_is_as_much_faster_as_the_paper_says():
    slow, fast = (processor_time(board, STOCK, SET, "encrypt") for board in (PYNQ_Z2, ULTRA96))
    assert slow.total / fast.total == pytest.approx(3.3, rel=0.01)


def test_the_papers_lite_loses_on_the_ultra96_for_many_sets():
    sets = ntru.PARAMETER_SETS.values()
    assert sum(paper.modelled_acceleration(ULTRA96, "lite", 8, 250, p) <= 1 for p in sets) >= 4


def test_a_stream_encryption_is_the_sum_that_the_docs_give():
    row = ntru.sweep(SET, "stream", 8, 100, progress=False).iloc[0]
    counts = counts_of("armhf", "stream", SET.name, "encrypt")
    register_accesses = 11  # OWNER and STATUS twice each, CYCLES, RESPONSE_WORDS, and five writes
    expected = (
        counts.instructions / (1.08 * 650)
        + 5
        + counts.uncached_loads * 0.125
        + counts.uncached_stored_bytes * 0.0006
        + (row.cycles + 23 * register_accesses) / 100
    )
    assert row.accelerated_us == pytest.approx(expected)


def test_lite_pays_for_each_register_access(table):
    rows = table.query("params == 'EES541EP1' and operation == 'encrypt' and m == 8")
    lite = rows.query("design == 'lite' and clock_mhz == 100").iloc[0]
    accesses = 2 * (math.ceil(SET.n / 4) + math.ceil(SET.weight / 4))
    assert lite.accelerated_transfer_us > accesses * 0.23


@pytest.mark.parametrize(
    ("design", "m", "clock", "every_set", "best_set"),
    [("stream", 64, 125, (2.8, 3.8), (4.3, 6.5)), ("sves", 128, 100, (15, 20), (15, 20))],
)
def test_the_targets_hold(design, m, clock, every_set, best_set):
    table = ntru.sweep(ntru.PARAMETER_SETS, design, m, clock, progress=False)
    for operation, worst, best in zip(("encrypt", "decrypt"), every_set, best_set, strict=True):
        acceleration = table.acceleration[table.operation == operation]
        assert acceleration.count() == 12
        assert acceleration.min() >= worst
        assert acceleration.max() >= best
