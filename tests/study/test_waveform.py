"""The recorded waveform, and the pictures of the multiplier."""

from itertools import combinations

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import pynq_ntru as ntru
from pynq_ntru.ntru.waveform import record_multiplication
from pynq_ntru.study.diagrams import draw_convolution, draw_waveform

H, R = [3, 1, 4, 1, 5, 9, 2], [1, 0, -1, 0, 0, 1, -1]
PRODUCT = sum(sign * np.roll(H, index) for index, sign in enumerate(R))


@pytest.fixture(scope="module")
def waveform():
    return record_multiplication(H, R, m=4)


def test_the_units_hold_the_product_when_it_is_captured(waveform):
    cycles = np.flatnonzero(waveform.signals["engine.core.captured"])
    units = [f"engine.core.units.groups[0].units[{unit}].au.sum" for unit in range(4)]
    sums = [waveform.signals[unit][cycle] for cycle in cycles for unit in units]
    assert sums[:7] == list(PRODUCT % 8192), "the units are as wide as the largest modulus"
    assert list(waveform.product) == list(PRODUCT % 2048)
    assert sum(waveform.signals["engine.core.term_valid"]) == 2 * 4


def test_it_saves_as_vcd(waveform, tmp_path):
    waveform.save(tmp_path / "wave.vcd")
    assert "$enddefinitions" in (tmp_path / "wave.vcd").read_text()


def test_recording_leaves_a_loaded_overlay_alone():
    with ntru.NtruOverlay("stream", 8) as fpga:
        record_multiplication(H, R, m=4)
        assert list(fpga.multiply(H, R)) == list(PRODUCT % 2048)


def test_both_pictures_show_the_product(waveform):
    expected = [str(value).replace("-", "\N{MINUS SIGN}") for value in PRODUCT]
    steps = [text.get_text() for text in draw_convolution(H, R, 4, Figure().add_subplot()).texts]
    assert steps[5 * 7 : 6 * 7] == expected
    assert "step 8" in steps and "step 9" not in steps
    signals = draw_waveform(waveform, Figure().add_subplot())
    assert set(expected) <= {text.get_text() for text in signals.texts}


def overlaps(ax):
    FigureCanvasAgg(ax.figure).draw()
    boxes = [text.get_window_extent() for text in ax.texts]
    return [pair for pair in combinations(boxes, 2) if pair[0].overlaps(pair[1])]


@pytest.mark.parametrize("own_figure", [True, False])
def test_labels_of_four_digits_do_not_overlap(own_figure):
    big, ternary = [1024, 1030, 1001, 1047, 1025, 2047, 1023], [1, 1, -1, 1, -1, 1, -1]
    waveform = record_multiplication(big, ternary, m=4)
    assert not overlaps(draw_waveform(waveform, None if own_figure else Figure().add_subplot()))
    assert not overlaps(draw_convolution(big, ternary, 4))
    pyplot.close("all")


def test_a_long_waveform_says_which_part_it_shows():
    waveform = record_multiplication(range(1000, 1024), [1, -1, 0] * 8, m=4)
    for start in (0, 48):
        ax = draw_waveform(waveform, Figure().add_subplot(), start=start)
        assert ax.texts[-1].get_text().startswith(f"cycles {start} to {start + 48} of ")
        assert ax.get_xticklabels()[0].get_text() == str(start)


def test_a_product_with_no_terms_is_drawn():
    assert draw_waveform(record_multiplication(H, [0] * 7, m=4), Figure().add_subplot()).texts


def test_bad_arguments(waveform):
    for call, text in [
        (lambda: draw_waveform(H), "waveform must"),
        (lambda: draw_waveform(waveform, start=999), "start must"),
        (lambda: draw_convolution([1] * 541, [1] * 541, 4), "room for 64"),
    ]:
        with pytest.raises(ntru.ArgumentError, match=text):
            call()
