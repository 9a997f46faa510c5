"""What FabricOverlay and PacketDriver give to any family, tried on NTRU's designs."""

from dataclasses import replace

import numpy as np
import pytest

import pynq_ntru as ntru
from pynq_ntru.drivers.overlay import FabricOverlay
from pynq_ntru.hardware.boards import PYNQ_Z2
from pynq_ntru.hardware.designs import DESIGNS, by_name
from pynq_ntru.hardware.registers import CODE_AXIS
from pynq_ntru.ntru import known_answers
from pynq_ntru.sim.host import SimulatedHost

# (1 + 2x + 3x^2)(x - x^2), as docs/registers.md has it.
REQUEST = np.array([0x0103, 3, 2, 0x4E54, 1, 2, 3, 0, 1, 0x8002, 0, 0], "<u2").view("<u8")


def load(name):
    return FabricOverlay.on_host(SimulatedHost(PYNQ_Z2), DESIGNS[name], DESIGNS[name].default_m)


@pytest.mark.parametrize("name", DESIGNS)
def test_each_design_passes_its_thorough_check_and_can_fail_both(name):
    with load(name) as fpga:
        assert fpga.check_thoroughly()
        for check, text in ((fpga.check_known_answers, "known"), (fpga.check_thoroughly, "thoro")):
            fpga.device.fabric.faults.flip_result_bit = 3
            with pytest.raises(ntru.OverlayError, match=f"failed its {text}"):
                check()
        fpga.check_known_answers()


def test_ntrus_thorough_check_runs_what_it_says(monkeypatch):
    ran, run, multiply = [], known_answers.Decryption.run, known_answers.multiply
    with load("stream") as fpga:
        monkeypatch.setattr(
            known_answers.Decryption,
            "run",
            lambda batch, engine: ran.append(bool(engine.link)) or run(batch, engine),
        )
        monkeypatch.setattr(
            known_answers, "multiply", lambda *a, **k: ran.append(a[3]) or multiply(*a, **k)
        )
        assert "12 sets" in fpga.check_thoroughly()
    assert ran == [True] * 13 + [2048, 4096, 8192]


@pytest.mark.parametrize("name", ["lite", "stream"])
def test_exchange(name):
    with load(name) as fpga:
        fpga.wipe()
        with fpga.call() as driver:
            assert list(driver.exchange(REQUEST, 1, 0).view("<u2")) == [1, 2046, 1, 0]
            assert not any(buffer[:1].any() for buffer in driver._buffers)
            for request, words, text in (
                (REQUEST[:2], 1, "TOO_SHORT"),
                (REQUEST, 0, "wrong result"),
                (REQUEST, 2, "wrong result"),
                (REQUEST[:0], 1, "from 1 to 769"),
                (REQUEST, 769, "from 0 to 768"),
            ):
                with pytest.raises(ntru.NtruError, match=text):
                    driver.exchange(request, words, 0)
                assert not any(buffer[:1].any() for buffer in driver._buffers)
            assert len(driver.exchange(REQUEST, 1, 0)) == 1
    with pytest.raises(ntru.OverlayError, match="closed"):
        driver.exchange(REQUEST, 1, 0)


@pytest.mark.parametrize("trait", ["name", "module", "code"])
def test_two_designs_must_differ(trait):
    lite = DESIGNS["lite"]
    twin = replace(DESIGNS["stream"], **{trait: getattr(lite, trait)})
    with pytest.raises(ntru.BuildError, match=f"share a {trait}"):
        by_name([lite, twin])


@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_a_designs_fields_agree(design):
    assert design.code in set(range(1, 256)) - {CODE_AXIS}
    assert {design.default_m, *design.shipped} <= set(design.m_range)
    assert max(design.targets) >= max(design.m_range)
    assert all(mhz >= design.target_mhz(m) for m, mhz in design.shipped.items())
