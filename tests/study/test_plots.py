"""The plots: what they draw, and what they say of it."""

import io
import math

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import pynq_ntru as ntru
from pynq_ntru import plots

TIMED = [name for name in plots.__all__ if name not in ("luts_vs_m", "bram_vs_m", "cycles_vs_m")]
ONE_LINE = "params == 'EES541EP1' and design == 'stream' and clock_mhz == 100"


def draw(name, table):
    ax = Figure().add_subplot()
    assert getattr(plots, name)(table, ax) is ax
    return ax


def words(ax):
    return " ".join([text.get_text() for text in ax.texts] + ax.get_legend_handles_labels()[1])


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
    rows, designs = table.query(ONE_LINE), ["lite", *(f"variant-{letter}" for letter in "abcdefgh")]
    rows = rows[rows.operation == "encrypt"]
    ax = draw(name, pd.concat(rows.assign(design=design) for design in designs))
    ticks = (*ax.get_xticklabels(), *ax.get_yticklabels())
    ax.figure.savefig(io.BytesIO(), format="png", dpi=30)
    shown = words(ax) + " ".join(tick.get_text() for tick in ticks)
    assert [design for design in designs if design not in shown] == []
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
    ax = draw(
        "acceleration_vs_m", pd.concat([rows, rows.assign(timing="measured", acceleration=9)])
    )
    assert points(ax, "measured, encrypt") == [[2, 9], [8, 9]]
    assert [y for _, y in points(ax, "modelled, encrypt")] == list(rows.acceleration[::2])


def test_acceleration_is_drawn_beside_the_papers(table):
    rows = table.query(ONE_LINE)
    ax = draw("acceleration_vs_m", rows)
    assert points(ax, "decrypt") == rows[1::2][["m", "acceleration"]].to_numpy().tolist()
    assert points(ax, "paper") == [[10, 2.25], [40, 2.5]]
    assert "above the design's timing" not in words(ax)


def test_many_sets_become_a_median(table):
    rows = table.query("operation == 'encrypt' and clock_mhz == 100")
    ax = draw("acceleration_vs_m", rows)
    median = rows.query("design == 'lite' and m == 8").acceleration.median()
    assert points(ax, "lite")[1] == [8, median]
    assert "median and range of 4 sets" in words(ax)


@pytest.mark.parametrize("name", TIMED)
def test_a_clock_above_timing_is_marked(name, table):
    ax = draw(name, table.query("clock_mhz == 125"))
    ax.figure.draw_without_rendering()
    labels = [label.get_text() for label in ax.get_yticklabels()]
    assert "timing" in " ".join([words(ax), ax.get_xlabel(), *labels])


def test_the_heat_map_puts_each_value_in_its_place(table):
    rows = table.query("design == 'stream' and operation == 'encrypt' and clock_mhz == 100")
    ax = draw("heat_map", rows[::-1])
    expected = rows.pivot(index="params", columns="m", values="acceleration")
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
