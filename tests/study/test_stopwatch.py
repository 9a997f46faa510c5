"""The path that a board takes, with the simulator in the board's place. Its times mean nothing."""

from types import SimpleNamespace

import numpy as np
import pytest

import pynq_ntru as ntru
from pynq_ntru.drivers import zynq
from pynq_ntru.hardware.boards import PYNQ_Z2
from pynq_ntru.native import ffi, lib
from pynq_ntru.ntru.batches import SOFTWARE, STOCK, Decryption, Encryption
from pynq_ntru.study import benches, stopwatch, timed_calls
from pynq_ntru.study.stopwatch import Reading, Stopwatch
from pynq_ntru.study.workload import workload
from tests.common import flip, keys_for, stock_decrypt


@pytest.fixture
def board(monkeypatch, slow_bitstreams):
    """Has stream with M = 8, and no other bitstream."""

    def load(design, m, clock_mhz, *, board, simulate):
        assert (board, simulate) == ("Pynq-Z2", False)
        if m != 8:
            raise ntru.OverlayError("no such bitstream")
        return ntru.NtruOverlay(design, m, clock_mhz, simulate=True)

    monkeypatch.setattr(zynq, "is_zynq", lambda: True)
    monkeypatch.setattr(zynq, "ZynqHost", lambda _: SimpleNamespace(board=PYNQ_Z2))
    monkeypatch.setattr(benches, "NtruOverlay", load)


@pytest.mark.usefixtures("board")
def test_a_board_times_all_three_paths_and_python():
    table = ntru.sweep(repeats=5, progress=False)
    assert set(table.timing) == {"measured"}
    assert "median of 5 calls" in table.provenance[0]
    times = ["software_us", "tuned_us", "accelerated_us", "python_call_us", "python_software_us"]
    assert (table[[*times, "software_spread_us", "accelerated_spread_us"]] > 0).all(axis=None)
    np.testing.assert_allclose(
        table.accelerated_multiplication_us, [68 * 98 / 100, 2 * 68 * 98 / 100]
    )


@pytest.mark.usefixtures("board")
def test_a_board_reports_what_it_cannot_run():
    with pytest.warns(UserWarning, match="not run"):
        table = ntru.sweep(
            m=[3, 8], clock_mhz=[100, 125], board=["Pynq-Z2", "Ultra96"], repeats=3, progress=False
        )
    points = table[table.operation == "encrypt"].set_index(["m", "board", "clock_mhz"])
    assert list(points.index[points.status == "ok"]) == [(8, "Pynq-Z2", 100)]
    assert points.acceleration.count() == 1
    assert points.note[3, "Pynq-Z2", 100] == "no such bitstream"
    assert points.note[8, "Pynq-Z2", 125] == "stream-m8 is safe up to 110.0 MHz"
    assert "this board is a Pynq-Z2" in points.note[8, "Ultra96", 100]


def test_a_laptop_cannot_be_made_to_measure():
    with pytest.raises(ntru.OverlayError, match="not a Zynq"):
        ntru.sweep(simulate=False)


def test_a_reading_leaves_out_the_warm_up_and_resists_outliers():
    warm_up = [10**9] * stopwatch.WARM_UP
    nanoseconds = [1000, 2000, 3000, 4000, 10**9]
    assert Stopwatch(None, "encrypt", 1, 5).reading(warm_up + nanoseconds) == Reading(3, 2)
    assert Stopwatch(None, "encrypt", 8, 5).reading([10**9, *nanoseconds]) == Reading(3 / 8, 2 / 8)


@pytest.mark.parametrize("engine", [STOCK, SOFTWARE], ids=["stock", "tuned"])
def test_each_timed_call_does_the_real_work(engine, params):
    keys, messages = keys_for(params.name), [b"one", b"", bytes(params.max_message_bytes)]
    batch, nanoseconds = Encryption(keys, messages), ffi.new("uint64_t[3]")
    assert lib.ntru_time_calls(batch.aim(engine), False, nanoseconds) == lib.STATUS_OK
    ciphertexts = batch.ciphertexts
    assert [stock_decrypt(block, keys) for block in ciphertexts] == messages
    assert min(nanoseconds) > 1000

    batch = Decryption(keys, [*ciphertexts[:2], flip(ciphertexts[2], 0)])
    assert lib.ntru_time_calls(batch.aim(engine), True, nanoseconds) == lib.STATUS_REJECTED
    assert batch.messages == [b"one", b"", b""]


@pytest.mark.parametrize("operation", ["encrypt", "decrypt"])
def test_calls_that_did_nothing_are_not_timed(operation, monkeypatch):
    monkeypatch.setattr(
        timed_calls, "lib", SimpleNamespace(ntru_time_calls=lambda *_: lib.STATUS_OK)
    )
    with pytest.raises(ntru.OverlayError, match="differs from stock"):
        Stopwatch(workload(keys_for().params), operation, 1, 3).in_c(STOCK)
