"""The timing model: against the paper, against arithmetic, and against the project's targets."""

import math
from dataclasses import replace

import numpy as np
import pytest

import pynq_ntru as ntru
from pynq_ntru.hardware.boards import PYNQ_Z2, ULTRA96
from pynq_ntru.ntru.designs import STREAM, SVES_ARRAY
from pynq_ntru.ntru.libntru.parameter_sets import native_params
from pynq_ntru.study import model, paper
from pynq_ntru.study.counts import FROM_C, OVERLAPPED, WHOLE, Counts, counts_of
from pynq_ntru.study.model import Activity, Costs
from pynq_ntru.study.workload import OPERATIONS, attempts_per_encryption, workload

SET = ntru.PARAMETER_SETS["EES541EP1"]
NOTHING = Counts()


def test_it_reproduces_the_papers_factors_within_a_fifth():
    """Only the last six are evidence. The first four show a fit that needs doing again."""
    table = paper.calibration()
    published = [1.05, 1.48, 2.25, 2.5, 1.7, 2.8, 2.0, 3.1, 1.0, 1.7]
    assert list(table.model) == pytest.approx(published, rel=0.2)
    assert list(table.fitted) == [True] * 4 + [False] * 6


def test_the_papers_lite_loses_on_the_ultra96_for_many_sets():
    sets = ntru.PARAMETER_SETS.values()
    assert sum(paper.modelled_acceleration(ULTRA96, "lite", 8, 250, p) <= 1 for p in sets) >= 4


@pytest.fixture
def made_up(monkeypatch):
    """Models made-up counts on a board of 1,000 instructions a microsecond, at 100 MHz."""
    board = replace(PYNQ_Z2, cpu_mhz=500)
    costs = Costs("armhf", 2, 3, 5, 11, 13, 7, 0.5, 17, 19, 23, 29, 31, 64)
    monkeypatch.setitem(model.COSTS, board, costs)

    def times(whole, activity, overlapped=NOTHING, design=STREAM):
        parts = {WHOLE: whole, OVERLAPPED: overlapped}

        def counts_of(_arch, _path, _params, _operation, caller=FROM_C, _batch=1, part=WHOLE):
            return parts[part].of_c() if caller == FROM_C else parts[part]

        monkeypatch.setattr(model, "counts_of", counts_of)
        return model.model_times(board, design, 8, 100, SET, "encrypt", activity)

    return times


@pytest.mark.parametrize(
    ("event", "stage", "microseconds"),
    [
        ("multiplication", "multiplication", 1),
        ("hashing", "hashing", 1),
        ("other", "other", 1),
        ("transfer", "transfer", 1),
        ("getrandom_calls", "other", 7000),
        ("random_bytes", "other", 17),
        ("system_calls", "transfer", 19_000),
        ("uncached_loads", "transfer", 11),
        ("uncached_stored_bytes", "transfer", 13),
        ("register_reads", "transfer", 30),
        ("register_writes", "transfer", 50),
        ("cache_misses", "other", 23),
        ("fresh_lines", "other", 29),
        ("syncs", "transfer", 31_000),
        ("synced_bytes", "transfer", 2),
    ],
)
def test_a_thousand_of_each_event_in_c_and_nothing_else(event, stage, microseconds, made_up):
    times = made_up(Counts(**{event: 1000}), Activity(0))
    totals = [getattr(times.accelerated, stage), times.accelerated.total, times.python_call_us]
    assert totals == pytest.approx([microseconds] * 3)


@pytest.mark.parametrize(
    ("event", "microseconds"),
    [("instructions", 4), ("system_calls", 19_000), ("cache_misses", 23), ("fresh_lines", 29)],
)
def test_a_thousand_of_each_event_in_python_and_a_thousand_cycles(event, microseconds, made_up):
    times = made_up(Counts(**{f"python_{event}": 1000}), Activity(1000))
    assert (times.accelerated.multiplication, times.accelerated.total) == (10, 10)
    assert times.python_call_us == pytest.approx(10 + microseconds)


def test_a_batch_shares_its_costs_and_retries_only_in_c(made_up):
    times = made_up(Counts(python_instructions=25_000, other=100_000), Activity(1500, 100, 1.5))
    assert (times.accelerated.total, times.python_call_us) == pytest.approx((16.5, 17.5))


@pytest.mark.parametrize(
    ("design", "transfers", "cycles", "microseconds"),
    [
        (STREAM, 1, 1000, 9 + 10 - 6),
        (STREAM, 1, 200, 9 + 2 - 2),
        (SVES_ARRAY, 1, 1000, 9 + 10),
        (SVES_ARRAY, 8, 1000, 9 + 10 - 6 * 6 / 8),
        (SVES_ARRAY, 8, 200, 9 + 2 - 2 * 6 / 8),
    ],
)
def test_only_work_during_a_transfer_is_hidden(design, transfers, cycles, microseconds, made_up):
    whole, overlapped = Counts(other=90_000, transfers=transfers), Counts(other=60_000)
    times = made_up(whole, Activity(cycles, 10), overlapped, design)
    assert (times.accelerated.total, times.python_call_us) == pytest.approx([microseconds] * 2)


@pytest.mark.parametrize("design", ["lite", "stream", "sves"])
def test_the_counts_have_the_register_accesses_that_the_simulator_sees(design):
    """A wait for the fabric counts as one read of STATUS, and so does the look before it."""
    work = workload(SET)
    with ntru.NtruOverlay(design) as fpga, fpga.engine() as engine:
        traffic = fpga.device.fabric.traffic
        for _ in range(2):
            reads, writes = traffic.register_reads, traffic.register_writes
            work.run("encrypt", engine)
        seen = (traffic.register_reads - reads + 2, traffic.register_writes - writes)
    counted = counts_of("armhf", design, SET.name, "encrypt")
    assert (counted.register_reads, counted.register_writes) == seen


def test_retries_are_as_frequent_as_the_weight_check_makes_them():
    """The check fails when fewer than dm0 of N uniform trits take one of the three values."""
    params = ntru.PARAMETER_SETS["EES449EP1"]
    trits = np.random.default_rng(1).multinomial(params.n, [1 / 3] * 3, 100_000)
    expected = 1 / (trits.min(axis=1) >= native_params(params).dm0).mean()
    assert 1.1 < expected == pytest.approx(attempts_per_encryption(params), abs=0.04)


@pytest.mark.parametrize(
    ("design", "params", "batch"),
    [
        ("stream", "EES659EP1", 20),
        ("sves", "EES659EP1", 130),
        *(
            pytest.param("sves-array", name, 1000, marks=pytest.mark.long)
            for name in ("EES659EP1", "EES1499EP1")
        ),
    ],
)
def test_a_batchs_cycles_are_close_to_those_of_running_all_of_it(design, params, batch):
    table, work = (
        ntru.sweep(params, design, batch=batch, progress=False),
        workload(ntru.PARAMETER_SETS[params]),
    )
    with ntru.NtruOverlay(design) as fpga:
        ntru.decrypt(work.ciphertext, work.keys, overlay=fpga)
        for row in table.itertuples():
            work.python_call(row.operation, fpga, batch)()
            assert 0.98 < row.cycles / (fpga.last_cycles / batch) < 1.05


def test_lite_pays_for_each_register_access(table):
    rows = table.query("params == 'EES541EP1' and operation == 'encrypt' and m == 8")
    lite = rows.query("design == 'lite' and clock_mhz == 100").iloc[0]
    accesses = 2 * (math.ceil(SET.n / 4) + math.ceil(SET.weight / 4))
    assert lite.accelerated_transfer_us > accesses * 0.23


def worst_and_best(table, column, operation):
    rows = table[table.operation == operation]
    assert set(rows.status) == {"ok"} and rows.fmax_mhz.notna().all(), "the clock must be safe"
    return rows[column].min(), rows[column].max()


@pytest.mark.parametrize(
    ("design", "m", "clock", "every_set", "best_set", "from_python"),
    [
        ("stream", 64, 125, (2.8, 3.8), (4.3, 6.5), (4, 4)),
        ("sves", 128, 100, (15, 20), (15, 20), (10, 15)),
    ],
)
def test_the_targets_hold(design, m, clock, every_set, best_set, from_python):
    table = ntru.sweep(ntru.PARAMETER_SETS, design, m, clock, progress=False)
    assert table.python_acceleration.count() == 24
    for number, operation in enumerate(OPERATIONS):
        worst, best = worst_and_best(table, "acceleration", operation)
        assert worst >= every_set[number] and best >= best_set[number]
        assert worst_and_best(table, "python_acceleration", operation)[0] >= from_python[number]


@pytest.fixture(
    scope="module",
    params=["EES659EP1", pytest.param(ntru.PARAMETER_SETS, marks=pytest.mark.long, id="all")],
)
def array_gains(request):
    """From Python, for a batch of 1,000, on the worst set."""
    table = ntru.sweep(request.param, "sves-array", clock_mhz=100, batch=1000, progress=False)
    return {name: worst_and_best(table, "python_acceleration", name)[0] for name in OPERATIONS}


@pytest.mark.parametrize("operation", OPERATIONS)
def test_a_batch_of_a_thousand_is_fifty_times_faster_on_the_array(array_gains, operation):
    assert array_gains[operation] >= 50
