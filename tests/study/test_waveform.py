"""The recorded waveform, and the pictures of the multiplier."""

import numpy as np
import pytest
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
