"""`sweep` off a board."""

import itertools
import shutil
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest

import pynq_ntru as ntru
from pynq_ntru.hardware import designs
from pynq_ntru.hardware.boards import PYNQ_Z2
from pynq_ntru.hardware.catalog import find_build
from pynq_ntru.ntru.designs import STREAM
from pynq_ntru.study import benches, sweeps
from pynq_ntru.study.summary import summary
from pynq_ntru.study.table import PATHS, STAGES
from pynq_ntru.study.workload import workload
from tests.common import stock_encrypt


def sweep(*arguments, **options):
    return ntru.sweep(*arguments, progress=False, **options)


def test_there_is_a_row_for_each_point_and_operation(table):
    assert len(table) == 4 * 2 * 2 * 2 * 2
    assert not table.duplicated(["params", "design", "m", "clock_mhz", "operation"]).any()
    assert set(table.timing) == {"modelled"}
    assert set(table.batch) == {1}
    assert (table.python_call_us > table.accelerated_us).all()
    assert table.provenance.str.startswith(f"pynq-ntru {ntru.__version__} at ").all()


def test_the_columns_add_up(table):
    for path in PATHS:
        stages = table[[f"{path}_{stage}_us" for stage in STAGES]]
        assert (stages >= 0).all(axis=None)
        np.testing.assert_allclose(stages.sum(axis=1), table[f"{path}_us"])
    np.testing.assert_allclose(table.acceleration, table.software_us / table.accelerated_us)
    np.testing.assert_allclose(table.acceleration, table.software_gain * table.fabric_gain)
    np.testing.assert_allclose(
        table.python_acceleration, table.python_software_us / table.python_call_us
    )


def test_a_batch_is_reported_for_one_message():
    table = sweep(design="sves", batch=[1, 30]).set_index(["batch", "operation"])
    single, batched = table.loc[1], table.loc[30]
    np.testing.assert_allclose(batched.software_us, single.software_us)
    assert (batched.cycles / single.cycles).between(0.8, 1).all()
    assert (batched.python_call_us / single.python_call_us).between(0.5, 1).all()


@pytest.mark.parametrize("design", ["lite", "stream", "sves"])
def test_cycles_are_those_of_one_attempt_with_the_key_loaded(design):
    work = workload(ntru.PARAMETER_SETS["EES541EP1"])
    keys, message, rng = work.keys, work.message, Mock(return_value=work.salt)
    assert len(message) == keys.params.max_message_bytes
    with ntru.NtruOverlay(design) as fpga:
        ntru.decrypt(ntru.encrypt(message, keys.public), keys, overlay=fpga)
        ciphertext = ntru.encrypt(message, keys.public, overlay=fpga, rng=rng)
        cycles = [fpga.last_cycles]
        ntru.decrypt(ciphertext, keys, overlay=fpga)
        cycles.append(fpga.last_cycles)
    assert rng.call_count == 1
    assert ciphertext == stock_encrypt(message, keys, rng)
    assert list(sweep("EES541EP1", design).cycles) == cycles


def test_values_may_be_single_repeated_numpy_or_loosely_spelled():
    table = sweep([" ees541ep1", "EES541EP1"], "Stream", np.array([8]), np.float32(100), "pynq z2")
    point = table[["params", "design", "m", "clock_mhz", "board"]].drop_duplicates()
    assert point.to_numpy().tolist() == [["EES541EP1", "stream", 8, 100, "Pynq-Z2"]]
    assert len(table) == 2


def test_each_overlay_is_loaded_once_for_all_sets_clocks_and_boards(monkeypatch):
    loads, download = [], ntru.NtruOverlay.download
    monkeypatch.setattr(ntru.NtruOverlay, "download", lambda o: (loads.append(o.m), download(o)))
    table = sweep(["EES541EP1", "EES659EP1"], "stream", [2, 8], [50, 100], ["Pynq-Z2", "Ultra96"])
    assert loads == [2, 8]
    assert table.acceleration.count() == 32


def test_a_clock_is_what_the_board_can_make_of_it():
    table = sweep(clock_mhz=150, board=["Pynq-Z2", "Ultra96"])
    assert list(table.clock_mhz) == pytest.approx([1000 / 7] * 2 + [150] * 2)
    assert set(table.requested_mhz) == {150}


def test_a_clock_above_timing_is_modelled_and_marked(table):
    assert set(zip(table.clock_mhz, table.status, strict=True)) == {
        (100, "ok"),
        (125, "above timing"),
    }
    assert table.acceleration.notna().all()
    assert table.note.iloc[-1] == "stream-m8 is safe up to 110.0 MHz"


def test_a_point_with_no_bitstream_says_that_its_timing_is_unknown(monkeypatch):
    monkeypatch.setattr(sweeps, "find_build", lambda *_: None)
    table = sweep()
    assert "no bitstream" in table.note[0] and summary(table).count("timing unknown") == 3
    assert table.acceleration[0] > 1 and np.isnan(table.luts[0])
    assert table.query("clock_mhz <= safe_mhz").empty


def test_area_and_clock_belong_to_the_verilog_that_they_came_from(monkeypatch, tmp_path):
    build, shipped = find_build(PYNQ_Z2, STREAM, 8), sweep().iloc[0]
    assert (shipped.luts, shipped.fmax_mhz) == (build.luts, build.fmax_mhz)
    assert (
        shipped.rtl == f"stream@{build.sources_sha256[:12]}" and shipped.rtl in shipped.provenance
    )

    # The board's top is in the bitstream and not in the simulator, which so need not be rebuilt.
    monkeypatch.setattr(designs, "HDL", shutil.copytree(designs.HDL, tmp_path / "hdl"))
    with (designs.HDL / "boards" / "pynq_z2_top.v").open("a") as file:
        file.write("// edited\n")
    edited = sweep(clock_mhz=250).iloc[0]
    assert edited[["luts", "ffs", "bram_tiles", "fmax_mhz", "safe_mhz"]].isna().all()
    assert "timing is unknown" in edited.note
    assert edited.rtl != shipped.rtl and edited.rtl in edited.provenance


def test_a_clock_out_of_reach_keeps_its_rows():
    with pytest.warns(UserWarning, match="2 of 4 rows not run: .*1 to 250 MHz"):
        table = sweep(clock_mhz=[400, 100])
    assert list(table.status) == ["not run"] * 2 + ["ok"] * 2
    assert list(table.acceleration.isna()) == [True] * 2 + [False] * 2


def test_an_overlay_that_does_not_load_keeps_its_rows(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.warns(UserWarning, match="not run: simulation needs verilator"):
        assert list(sweep().status) == ["not run"] * 2


def test_a_wrong_result_fails_its_rows_and_the_sweep_goes_on(monkeypatch):
    real = benches.workload

    def with_another_ciphertext(params):
        work = real(params)
        if params.name != "EES541EP1":
            return work
        other = ntru.encrypt(work.message, work.keys.public)
        return type(work)(work.keys, work.message, work.salt, other)

    monkeypatch.setattr(benches, "workload", with_another_ciphertext)
    with pytest.warns(UserWarning, match="failed: the result of encrypt differs from stock"):
        table = sweep(["EES541EP1", "EES659EP1"])
    assert list(table.status) == ["failed"] + ["ok"] * 3  # the other one decrypts well
    assert table.acceleration.count() == 3


def test_ctrl_c_keeps_the_finished_rows_which_say_that_they_are_not_all(monkeypatch, tmp_path):
    calls, times = itertools.count(), benches.ModelBench.times

    def interrupted(*arguments):
        if next(calls) == 3:
            raise KeyboardInterrupt
        return times(*arguments)

    monkeypatch.setattr(benches.ModelBench, "times", interrupted)
    with pytest.warns(UserWarning, match="interrupted after 3 of 8 rows"):
        table = sweep(m=[2, 8], clock_mhz=[50, 100])
    assert table.attrs["interrupted"]
    assert len(table) == table.acceleration.count() == 3
    for name in ("part.csv", "part.tex"):
        ntru.save_sweep(table, tmp_path / name)
    loaded = ntru.load_sweep(tmp_path / "part.csv")
    assert loaded.attrs["interrupted"]
    for text in (summary(loaded), (tmp_path / "part.tex").read_text()):
        assert "INCOMPLETE: the sweep was interrupted after 3 of 8 rows" in text
    whole = sweep()
    assert ntru.require_complete(whole) is whole and "INCOMPLETE" not in summary(whole)
    for part in (table[:0], pd.concat([whole, loaded]).query("operation == 'encrypt'")):
        with pytest.raises(ntru.IncompleteSweepError, match="interrupted") as raised:
            ntru.require_complete(part)
        assert raised.value.table is part


def test_progress_is_shown(capsys):
    ntru.sweep()
    assert "2/2" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"params": "EES1"}, "unknown parameter set"),
        ({"params": []}, "params takes from 1"),
        ({"design": ["stream", None]}, "design is given by name"),
        ({"m": [8, 0]}, "m must be from 1 to 512"),
        ({"m": 2.5}, "whole number"),
        ({"m": itertools.repeat(8)}, "to 1000 values"),
        ({"clock_mhz": "100"}, "must be a number"),
        ({"clock_mhz": [100, float("nan")]}, "above zero"),
        ({"board": "ZCU111"}, "unknown board"),
        ({"batch": [1, 0]}, "batch must be from 1"),
        ({"repeats": 0}, "repeats must be"),
        ({"m": range(1, 513), "clock_mhz": range(1, 1001)}, "the limit is 1,000,000"),
    ],
)
def test_bad_arguments_are_refused_before_anything_loads(options, cause, monkeypatch):
    monkeypatch.delattr(benches.Bench, "load")
    with pytest.raises(ntru.ArgumentError, match=cause):
        sweep(**options)
