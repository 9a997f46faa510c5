"""What the notebooks call, on tables that their shipped inputs never make."""

import json
import re

import pytest
from matplotlib.figure import Figure

import pynq_ntru as ntru
from pynq_ntru.study import tutorial
from pynq_ntru.study.benches import ModelBench
from tests.common import ROOT, loaded

OVERLAYS = {"lite": [2, 8], "stream": [2, 8, 64]}
MANIFEST = {
    (build["design"], build["m"]): build
    for build in json.loads((ROOT / "overlays/manifest.json").read_text())
}


@pytest.fixture(scope="module")
def table():
    return tutorial.sweep_overlays("EES659EP1", OVERLAYS, [100, 150, 250], progress=False)


def test_the_choice_fits_and_is_the_fastest_that_is_safe(table):
    lite, stream = MANIFEST["lite", 8], MANIFEST["stream", 8]
    for luts, tiles, expected in [
        (stream["luts"], 140, "stream with M = 8 at 142.9 MHz"),
        (lite["luts"], lite["bram_tiles"], "lite with M = 8 at 142.9 MHz"),
        (lite["luts"] - 1, 140, "lite with M = 2 at 142.9 MHz"),
        (53_200, stream["bram_tiles"] - 0.5, "stream with M = 2 at 142.9 MHz"),
    ]:
        assert f"take {expected}" in tutorial.choose(table, luts, tiles).advice
    safe = tutorial.fastest_safe(table, "Decrypt").set_index(["design", "m"])
    assert safe.clock_mhz["stream", 64] == 100 and set(safe.operation) == {"decrypt"}


@pytest.mark.parametrize(("luts", "tiles"), [(100, 140), (53_200, 0)])
def test_a_budget_that_nothing_fits_says_so(table, luts, tiles):
    choice = tutorial.choose(table, luts, tiles)
    smallest = f"lite with M = 2 ({MANIFEST['lite', 2]['luts']} LUTs"
    for view in (repr(choice), choice._repr_html_()):
        assert "Nothing fits" in view and smallest in view and "clock_mhz" not in view


def test_no_unsafe_or_unknown_clock_is_recommended(table):
    too_fast = tutorial.choose(table.query("clock_mhz == 250"), 53_200, 140)
    assert (
        too_fast.fitting.empty and "no result at a safe clock: lite with M = 2" in too_fast.advice
    )
    unbuilt = tutorial.choose(table.assign(safe_mhz=float("nan")), 53_200, 140)
    assert unbuilt.fitting.empty and "with no bitstream: lite with M = 2" in unbuilt.advice
    assert "too fast" not in tutorial.headlines(table).to_string()
    assert "too fast" in tutorial.headlines(table.query("clock_mhz == 250")).to_string()


def test_an_overlay_that_did_not_run_is_still_named(table):
    table = table.copy()
    table.loc[table.m == 64, ["acceleration", "python_acceleration"]] = float("nan")
    table.loc[table.m == 64, "status"] = "not run"
    assert re.search(r"64 .* not run", tutorial.headlines(table).to_string())
    ax = ntru.plots.acceleration_vs_m(tutorial.narrowed(table, "clock_mhz"), Figure().add_subplot())
    assert any("M = 64 (not run)" in text.get_text() for text in ax.texts)


@pytest.mark.parametrize("last_row", [0, 4, 5])
def test_stop_ends_every_design_and_nothing_concludes_from_the_rest(monkeypatch, last_row):
    """After four rows `lite` is whole, and the sweep that is stopped has no row to be marked."""
    times, rows = ModelBench.times, []

    def stopping(*point):
        rows.append(point)
        if len(rows) == last_row + 1:
            raise KeyboardInterrupt
        return times(*point)

    monkeypatch.setattr(ModelBench, "times", stopping)
    with pytest.warns(UserWarning, match="interrupted"):
        table = tutorial.sweep_overlays("EES659EP1", OVERLAYS, 100, progress=False)
    assert len(table) == last_row and table.incomplete.str.contains("interrupted").all()
    for name in ("beside_farahmand", "explore", "fastest_safe", "gains", "headlines", "narrowed"):
        with pytest.raises(ntru.IncompleteSweepError):
            getattr(tutorial, name)(table)
    with pytest.raises(ntru.IncompleteSweepError):
        tutorial.choose(table, 3000, 16)


def test_cycles_are_the_fabrics():
    fpga = loaded("stream", 8)
    counted = tutorial.count_cycles(fpga, 401, [0, 226])
    assert list(counted.steps) == [0, 51 * 226] and counted.cycles[1] == fpga.last_cycles


@pytest.mark.parametrize(
    ("call", "text"),
    [
        (lambda table: tutorial.sweep_overlays("EES659EP1", ["lite"], 100), "overlays must"),
        (lambda table: tutorial.sweep_overlays("EES659EP1", {}, 100), "overlays is empty"),
        (
            lambda table: tutorial.sweep_overlays("EES659EP1", {"lite": 3, "x": 1}, 100),
            "design 'x'",
        ),
        (lambda table: tutorial.narrowed(table, "colour"), "unknown column"),
        (lambda table: tutorial.headlines(None), "table"),
        (lambda table: tutorial.choose(table, "3000", 16), "luts must"),
        (lambda table: tutorial.choose(table, 3000, float("nan")), "bram_tiles must"),
        (lambda table: tutorial.choose(table, 3000, 16, "sign"), "unknown operation"),
        (lambda table: tutorial.choose(table[["m"]], 3000, 16), "lacks"),
        (lambda table: tutorial.beside_farahmand(table), "neither of their sets"),
        (lambda table: tutorial.count_cycles("stream", 7, 2), "fpga must"),
        (lambda table: tutorial.rotator_cycles({7: [8]}, 8), "weights must be from 0 to 7"),
        (lambda table: tutorial.rotator_cycles({}, 8), "rings is empty"),
    ],
)
def test_bad_arguments(table, call, text):
    with pytest.raises(ntru.ArgumentError, match=text):
        call(table)
