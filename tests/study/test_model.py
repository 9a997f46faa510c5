"""The timing model: against the paper, against arithmetic, and against the project's targets."""

import math
from contextlib import closing
from dataclasses import fields, replace

import pytest

import pynq_ntru as ntru
from pynq_ntru.hardware.boards import PYNQ_Z2, ULTRA96
from pynq_ntru.ntru.designs import STREAM
from pynq_ntru.study import model, paper
from pynq_ntru.study.benches import ModelBench
from pynq_ntru.study.counts import Counts, counts_of
from pynq_ntru.study.model import Activity, Costs

SET = ntru.PARAMETER_SETS["EES541EP1"]


def test_it_reproduces_the_papers_factors_within_a_fifth():
    """Only the last six are evidence. The first four show a fit that needs doing again."""
    table = paper.calibration()
    published = [1.05, 1.48, 2.25, 2.5, 1.7, 2.8, 2.0, 3.1, 1.0, 1.7]
    assert list(table.model) == pytest.approx(published, rel=0.2)
    assert list(table.fitted) == [True] * 4 + [False] * 6


def test_the_papers_lite_loses_on_the_ultra96_for_many_sets():
    sets = ntru.PARAMETER_SETS.values()
    assert sum(paper.modelled_acceleration(ULTRA96, "lite", 8, 250, p) <= 1 for p in sets) >= 4


@pytest.mark.parametrize(
    ("event", "stage", "microseconds"),
    [
        ("multiplication", "multiplication", 1),
        ("hashing", "hashing", 1),
        ("other", "other", 1),
        ("transfer", "transfer", 1),
        ("system_calls", "other", 7000),
        ("uncached_loads", "transfer", 11),
        ("uncached_stored_bytes", "transfer", 13),
        ("status_reads", "transfer", 30),
        ("register_reads", "transfer", 30),
        ("register_writes", "transfer", 50),
        ("cycles", "multiplication", 10),
    ],
)
def test_a_thousand_of_each_event_and_nothing_else(event, stage, microseconds, monkeypatch):
    """On a made-up board of 1,000 instructions a microsecond, with its fabric at 100 MHz."""

    def only_the_event(kind):
        return kind(**{field.name: 1000 * (field.name == event) for field in fields(kind)})

    board = replace(PYNQ_Z2, cpu_mhz=500)
    monkeypatch.setitem(model.COSTS, board, Costs("armhf", 2, 3, 5, 11, 13, 7))
    monkeypatch.setattr(model, "counts_of", lambda *_: only_the_event(Counts))
    times = model.model_times(board, STREAM, 8, 100, SET, "encrypt", only_the_event(Activity))
    assert getattr(times.accelerated, stage) == pytest.approx(microseconds)
    assert times.accelerated.total == pytest.approx(microseconds)


def test_the_simulator_and_the_counts_see_each_register_access_once():
    """OWNER and STATUS twice each, CYCLES, RESPONSE_WORDS, and five writes."""
    with closing(ModelBench()) as bench:
        bench.load(STREAM, 8)
        bench._load_keys(SET)
        seen = bench._observe(SET, "encrypt")
    status_reads = counts_of("armhf", "stream", SET.name, "encrypt").status_reads
    assert (seen.register_reads, status_reads, seen.register_writes) == (4, 2, 5)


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
