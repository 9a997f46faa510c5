"""The plots: what they draw, and what they say of it."""

import io
import math
import re

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import pynq_ntru as ntru
from pynq_ntru import plots
from pynq_ntru.study.table import SINCE_FORMAT_2

TIMED = [name for name in plots.__all__ if name not in ("luts_vs_m", "bram_vs_m", "cycles_vs_m")]
ONE_LINE = "params == 'EES541EP1' and design == 'stream' and clock_mhz == 100"


@pytest.fixture
def table(table):
    """Python costs a made-up 100 us."""
    stock, ours = table.software_us + 100, table.accelerated_us + 100
    return table.assign(
        python_software_us=stock, python_call_us=ours, python_acceleration=stock / ours
    )


@pytest.fixture
def patchy(table):
    """M = 2 and 8 are safe at 100 MHz and not at 125. M = 3 and 12 have no bitstream."""
    known = table.query("design == 'stream'")
    lacking = dict.fromkeys(["fmax_mhz", "safe_mhz", "luts", "ffs", "bram_tiles"], np.nan)
    return pd.concat([known, known.assign(m=known.m * 3 // 2, status="ok", **lacking)])


def draw(name, table, **options):
    ax = Figure().add_subplot()
    assert getattr(plots, name)(table, ax, **options) is ax
    return ax


def words(ax):
    texts = [*ax.texts, *ax.get_yticklabels(), *(each.yaxis.label for each in ax.figure.axes)]
    labels = [ax.get_xlabel(), *ax.get_legend_handles_labels()[1]]
    return " ".join([text.get_text() for text in texts] + labels).replace("\n", " ")


def points(ax, label):
    (line,) = (line for line in ax.lines if line.get_label().startswith(label))
    return np.transpose(line.get_data()).tolist()


@pytest.mark.parametrize("name", plots.__all__)
@pytest.mark.parametrize("rows", [slice(None), slice(1), slice(None, None, 7)])
def test_each_plot_renders_a_whole_a_single_or_a_ragged_table(name, rows, table):
    before = table.copy()
    ax = getattr(plots, name)(table[rows])
    ax.figure.savefig(io.BytesIO(), format="png", dpi=30)
    pyplot.close(ax.figure)
    assert ax.has_data() and ax.get_title("left")
    pd.testing.assert_frame_equal(table, before)


@pytest.mark.parametrize("name", plots.__all__)
def test_each_plot_takes_any_number_of_designs(name, table):
    rows, designs = table.query(ONE_LINE), ["lite", *(f"variant-{letter}" for letter in "abcdefg")]
    rows, odd = rows[rows.operation == "encrypt"], [r"_cost in $\x$", 2]
    ax = draw(name, pd.concat(rows.assign(design=design) for design in [*designs, *odd]))
    ticks = (*ax.get_xticklabels(), *ax.get_yticklabels())
    ax.figure.savefig(io.BytesIO(), format="png", dpi=30)
    shown = words(ax) + " ".join(tick.get_text() for tick in ticks)
    assert [design for design in [*designs, "_cost in"] if design not in shown] == []
    lines = [line for line in ax.lines if line.get_label().startswith(tuple(designs))]
    assert len({line.get_color() for line in lines}) == len(lines)


@pytest.mark.parametrize("name", TIMED)
def test_each_says_where_its_times_came_from(name, table):
    assert "modelled, not measured" in words(draw(name, table))
    measured = words(draw(name, table.assign(timing="measured")))
    assert "measured on the board" in measured or "totals measured" in measured
    assert "not measured" not in measured


def test_cycles_and_areas_name_their_sources_too(table):
    assert "simulated RTL" in words(draw("cycles_vs_m", table))
    assert "place and route" in words(draw("luts_vs_m", table))


def test_measured_and_modelled_rows_never_share_a_line(table):
    rows = table.query(ONE_LINE)
    both = pd.concat([rows, rows.assign(timing="measured", acceleration=9)])
    ax = draw("acceleration_vs_m", both, caller="C")
    assert points(ax, "measured, encrypt") == [[2, 9], [8, 9]]
    assert [y for _, y in points(ax, "modelled, encrypt")] == list(rows.acceleration[::2])


def test_acceleration_is_drawn_beside_the_papers(table):
    rows = table.query(ONE_LINE)
    ax = draw("acceleration_vs_m", rows, caller="c")
    assert points(ax, "decrypt") == rows[1::2][["m", "acceleration"]].to_numpy().tolist()
    assert points(ax, "paper") == [[10, 2.25], [40, 2.5]]
    assert "above the design's timing" not in words(ax)


def test_many_sets_become_a_median(table):
    rows = table.query("operation == 'encrypt' and clock_mhz == 100")
    ax = draw("acceleration_vs_m", rows)
    median = rows.query("design == 'lite' and m == 8").python_acceleration.median()
    assert points(ax, "lite")[1] == [8, median]
    assert "median and range of 4 sets" in words(ax)


@pytest.mark.parametrize("name", TIMED)
def test_a_clock_above_timing_is_marked(name, table):
    ax = draw(name, table.query("clock_mhz == 125"))
    ax.figure.draw_without_rendering()
    assert "above" in words(ax) and "unknown" not in words(ax)


@pytest.mark.parametrize("name", TIMED)
def test_unknown_timing_is_marked(name, patchy):
    ax = draw(name, patchy.query("m == 3").assign(estimated_luts=900))
    ax.figure.draw_without_rendering()
    assert "timing unknown" in words(ax)


def test_only_the_points_of_unknown_timing_are_marked(patchy):
    ax = draw("acceleration_vs_m", patchy.query(f"{ONE_LINE} and operation == 'encrypt'"))
    assert [m for m, _ in points(ax, "timing unknown")] == [3, 12]
    cells = [text.get_text() for text in draw("heat_map", patchy.query(ONE_LINE)).texts[:4]]
    assert [cell.endswith("?") for cell in cells] == [False, True, False, True]


@pytest.mark.parametrize("name", ["heat_map", "area_vs_time", "time_split"])
def test_a_plot_of_one_clock_takes_a_safe_one_and_names_the_other(name, patchy):
    shown, _, left_out = words(draw(name, patchy)).partition("Left out:")
    assert "100 MHz" in shown and "125 MHz" not in shown
    assert "125 MHz" in left_out and "decrypt" in left_out


@pytest.mark.parametrize(("fmax_mhz", "clock"), [(200, "125 MHz"), (np.nan, "100 MHz")])
def test_that_is_the_fastest_safe_one_or_if_none_is_known_the_slowest(fmax_mhz, clock, table):
    ax = draw("heat_map", table.assign(status="ok", fmax_mhz=fmax_mhz))
    assert clock in words(ax).partition("Left out:")[0]


def test_no_overlay_is_lost_for_having_its_own_clock(table):
    rows = table.query("(m == 2) == (clock_mhz == 125)").assign(status="ok")
    assert draw("heat_map", rows).images[0].get_array().shape == (4, 4)


@pytest.mark.parametrize("name", ["luts_vs_m", "bram_vs_m", "area_vs_time"])
def test_points_with_no_area_are_named(name, patchy):
    assert "Left out: M = 3, 12 (no bitstream, so no area)" in words(draw(name, patchy))


def test_an_estimate_is_a_series_of_its_own(patchy):
    rows = patchy.assign(estimated_luts=patchy.m * 100)
    ax = draw("luts_vs_m", rows)
    assert points(ax, "stream, all sets") == [[2, 1100], [8, 1400]]
    assert points(ax, "stream, Yosys's estimate") == [[2, 200], [3, 300], [8, 800], [12, 1200]]
    ax = draw("area_vs_time", rows)
    assert [luts for luts, _ in points(ax, "stream")] == [200, 300, 800, 1200]
    assert "estimated by Yosys" in words(ax)


def test_rows_that_failed_or_were_run_again_are_named(table):
    rows = table.query(ONE_LINE)
    failed = rows[:1].assign(m=5, status="failed", acceleration=np.nan, python_acceleration=np.nan)
    assert not re.search("Left out|Incomplete", words(draw("acceleration_vs_m", rows)))
    shown = words(draw("acceleration_vs_m", pd.concat([rows, failed, rows[:2]])))
    assert "Left out: M = 5 (failed); 2 rows (run again" in shown


def test_one_name_over_two_versions_of_the_verilog_is_two_series(table):
    rows = table.query(f"{ONE_LINE} and operation == 'encrypt'")
    ax = draw("acceleration_vs_m", rows.assign(rtl=["stream@" + "a" * 12, "stream@" + "b" * 12]))
    assert ax.get_legend_handles_labels()[1] == ["stream (RTL aaaaaa)", "stream (RTL bbbbbb)"]


@pytest.mark.parametrize("name", plots.__all__)
def test_each_says_that_a_sweep_was_cut_short(name, table):
    rows = table.query(ONE_LINE)
    joined = pd.concat([rows, rows.assign(m=4, incomplete="it was interrupted")])
    assert "Incomplete: it was interrupted." in words(draw(name, joined))


def drawn_values(ax):
    lines = [np.array(line.get_data(), float).tolist() for line in ax.lines]
    bars = [patch.get_bbox().bounds for patch in ax.patches if hasattr(patch, "get_bbox")]
    return lines, bars, [image.get_array().tolist() for image in ax.images]


@pytest.mark.parametrize("name", plots.__all__)
def test_other_column_types_give_the_same_plot(name, table):
    table = table.query("params == 'EES541EP1' and design == 'stream'")
    types = dict.fromkeys(["design", "params", "clock_mhz", "operation", "status"], "category")
    expected, ax = (
        draw(name, table),
        draw(name, table.convert_dtypes().astype(types | {"m": float})),
    )
    assert (drawn_values(ax), words(ax)) == (drawn_values(expected), words(expected))


@pytest.mark.parametrize("name", TIMED)
def test_plots_lead_with_python_and_an_old_table_with_c(name, table):
    table = table.query(ONE_LINE)
    in_python, in_c = draw(name, table), draw(name, table, caller="C")
    assert "from Python" in words(in_python) and "paper" not in words(in_python)
    assert "from C" in words(in_c) and "Python" not in words(in_c)
    assert drawn_values(in_python) != drawn_values(in_c)
    old = table.drop(columns=list(SINCE_FORMAT_2))
    assert drawn_values(draw(name, old)) == drawn_values(in_c)
    with pytest.raises(ntru.ArgumentError, match="no row of the table has python_acceleration"):
        draw(name, old, caller="python")


@pytest.mark.parametrize("name", ["heat_map", "acceleration_vs_m", "acceleration_by_set"])
def test_the_papers_figures_stand_only_beside_encryptions(name, table):
    for operation, rows in table.groupby("operation"):
        assert ("paper" in words(draw(name, rows, caller="C"))) == (operation == "encrypt")


def test_batches_never_share_a_line(table):
    rows = table.query(f"{ONE_LINE} and operation == 'encrypt'")
    ax = draw(
        "acceleration_vs_m", pd.concat([rows, rows.assign(batch=1000, python_acceleration=9)])
    )
    assert points(ax, "batch of 1,000") == [[2, 9], [8, 9]]


def test_the_heat_map_puts_each_value_in_its_place(table):
    rows = table.query("design == 'stream' and operation == 'encrypt' and clock_mhz == 100")
    ax = draw("heat_map", rows[::-1])
    expected = rows.pivot(index="params", columns="m", values="python_acceleration")
    names = [label.get_text() for label in ax.get_yticklabels()]
    assert names == ["EES541EP1", "EES659EP1", "EES761EP1", "EES1087EP1"]
    np.testing.assert_array_equal(ax.images[0].get_array(), expected.loc[names])


def test_the_ceiling_is_what_a_free_multiplier_would_give(table):
    row = table.query(ONE_LINE).iloc[0]
    ceiling = row.software_us / (row.software_us - row.software_multiplication_us)
    assert f"stock software: {ceiling:.1f}" in words(draw("time_split", table))


def test_the_papers_formula_is_drawn(table):
    formula = dict(points(draw("cycles_vs_m", table), "paper"))
    assert formula[8] == math.ceil(541 / 8) * 98 + 2 * 541 - 98


@pytest.mark.parametrize("name", plots.__all__)
def test_a_table_with_nothing_to_show_is_refused(name, table):
    for bad, cause in [(table[:0], "nothing to plot"), (table[["m"]], "lacks"), ("a.csv", "table")]:
        with pytest.raises(ntru.ArgumentError, match=cause):
            draw(name, bad)
    with pytest.raises(ntru.ArgumentError, match="column m must hold numbers"):
        draw(name, table.assign(m="eight"))
    with pytest.raises(ntru.ArgumentError, match="ax must be a matplotlib Axes"):
        getattr(plots, name)(table, "left")
