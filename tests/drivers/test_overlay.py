"""NtruOverlay as a pynq.Overlay: loading, registers, clocks, lifetime and threads."""

from concurrent.futures import ThreadPoolExecutor

import pynq
import pytest

import pynq_ntru as ntru
from pynq_ntru.hardware.boards import PYNQ_Z2
from pynq_ntru.hardware.catalog import find_build
from pynq_ntru.hardware.designs import find_design
from pynq_ntru.sim import host
from tests.common import DESIGNS, keys_for, stock_decrypt, stock_encrypt
from tests.stock import SeededRng


def assert_works(fpga):
    assert list(fpga.multiply([1, 2, 3], [0, 1, -1])) == [1, 2046, 1]


@pytest.mark.parametrize("board", ["Pynq-Z2", "Ultra96"])
@pytest.mark.parametrize("design", DESIGNS)
def test_pynq_sees_an_ordinary_overlay(design, board):
    with ntru.NtruOverlay(design, board=board) as fpga:
        assert isinstance(fpga, pynq.Overlay)
        assert isinstance(fpga.ntru, pynq.DefaultIP)
        assert (fpga.simulated, fpga.board, fpga.design) == (True, board, design)
        assert "simulated" in repr(fpga)
        registers = fpga.ntru.register_map
        assert int(registers.IDENTITY).to_bytes(4, "big") == b"NTRU"
        assert int(registers.UNITS) == fpga.m
        assert fpga.last_cycles == 0
        assert_works(fpga)
        assert int(registers.CYCLES) == fpga.last_cycles > 0
        assert pynq.Clocks.cpu_mhz == pytest.approx(650 if board == "Pynq-Z2" else 1200, abs=0.1)


def test_names_as_people_type_them():
    with ntru.NtruOverlay(" Stream", board="pynq_z2") as fpga:
        assert (fpga.design, fpga.board) == ("stream", "Pynq-Z2")


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ({"design": "full"}, "choose from lite, stream, sves"),
        ({"m": 0}, "from 1 to 512"),
        ({"m": 513}, "from 1 to 512"),
        ({"m": 8.0}, "whole number"),
        ({"m": True}, "whole number"),
        ({"board": "ZCU111"}, "unknown board"),
        ({"clock_mhz": 0}, "runs from 1 to 250 MHz"),
        ({"clock_mhz": float("nan")}, "runs from 1 to 250 MHz"),
        ({"clock_mhz": 1e6, "overclock": True}, "runs from 1 to 250 MHz"),
        ({"clock_mhz": "100"}, "must be a number"),
        ({"simulate": False}, "not a Zynq"),
    ],
)
def test_bad_arguments_leave_the_loaded_overlay_alone(options, text):
    with ntru.NtruOverlay() as fpga:
        with pytest.raises(ntru.NtruError, match=text):
            ntru.NtruOverlay(**options)
        assert_works(fpga)


@pytest.mark.parametrize(
    ("board", "clocks"),
    [
        ("Pynq-Z2", {125: 125, 120: 111.11, 111.1: 111.11, 142.8: 125, 15: 14.71, 1: 1}),
        ("Ultra96", {200: 187.5, 150: 150, 136.4: 136.36, 300: 300, 10: 10}),
    ],
)
def test_clock_is_never_rounded_up(board, clocks):
    with ntru.NtruOverlay(board=board, clock_mhz=124) as fpga:
        assert 110 < fpga.clock_mhz < 124
        for fpga.clock_mhz, expected in clocks.items():
            assert fpga.clock_mhz == pynq.Clocks.fclk0_mhz == pytest.approx(expected, abs=0.01)
        pynq.Clocks.fclk0_mhz = 50
        assert fpga.clock_mhz == pytest.approx(50, abs=0.01)


def test_each_simulated_board_keeps_its_clock():
    with ntru.NtruOverlay(clock_mhz=125) as z2, ntru.NtruOverlay(board="Ultra96") as ultra:
        ultra.clock_mhz = 250
        assert (z2.clock_mhz, round(ultra.clock_mhz)) == (125, 250)
        assert_works(z2)


def test_unsafe_clock_needs_overclock():
    assert find_build(PYNQ_Z2, find_design("stream"), 8).fmax_mhz < 1.1 * 250
    with ntru.NtruOverlay() as fpga:
        with pytest.raises(ntru.ClockError, match="overclock=True"):
            fpga.clock_mhz = 250
        assert (fpga.clock_mhz, fpga.overclocked) == (100, False)
    with ntru.NtruOverlay(clock_mhz=250, overclock=True) as fpga:
        assert (fpga.clock_mhz, fpga.overclocked) == (250, True)


def test_replaced_overlay_says_so_and_can_return():
    first = ntru.NtruOverlay("stream", clock_mhz=125)
    with ntru.NtruOverlay("lite") as second:
        for use in (
            lambda: ntru.encrypt(b"", keys_for().public, overlay=first),
            lambda: first.multiply([1, 2], [1, 0]),
            lambda: setattr(first, "clock_mhz", 50),
            lambda: first.ntru,
        ):
            with pytest.raises(ntru.OverlayReplacedError):
                use()
        first.close()
        assert_works(second)
        first.download()
        assert (first.is_loaded(), second.is_loaded(), first.clock_mhz) == (True, False, 125)
    assert_works(first)


def test_wrong_design_in_the_fabric_is_refused(monkeypatch):
    build = host.simulator_library
    monkeypatch.setattr(host, "simulator_library", lambda design, m: build(design, 8))
    with pytest.raises(ntru.OverlayError, match="UNITS register reads 0x8, not 0x4"):
        ntru.NtruOverlay("stream", m=4)


@pytest.mark.parametrize("design", DESIGNS)
def test_closing_wipes_and_frees(design):
    keys = keys_for()
    with ntru.NtruOverlay(design) as fpga:
        ntru.decrypt(ntru.encrypt(b"secret", keys.public), keys, overlay=fpga)
        buffers, traffic = list(fpga.ntru._buffers), fpga.device.fabric.traffic
        for buffer in buffers:
            buffer.fill(1)
        began = traffic.cycles
    assert traffic.cycles - began > 4096, "only a wipe takes this long"
    assert not any(buffer.any() for buffer in buffers)
    del buffers, buffer
    assert fpga.device.memory.in_use == {}
    fpga.close()
    with pytest.raises(ntru.OverlayError, match="closed"):
        assert_works(fpga)


@pytest.mark.parametrize("design", DESIGNS)
def test_key_is_loaded_again_after_any_reset(design):
    keys = keys_for()
    with ntru.NtruOverlay(design) as fpga:
        control = fpga.ntru.register_map.CONTROL.address

        def reset_by_hand():
            fpga.ntru.write(control, 1)
            while int(fpga.ntru.register_map.STATUS):
                pass

        def stray_write():
            fpga.ntru.write(0xFFC, 0)

        for disturb in (fpga.soft_reset, fpga.wipe, reset_by_hand, stray_write):
            ntru.encrypt(b"before", keys.public, overlay=fpga)
            disturb()
            assert (
                stock_decrypt(ntru.encrypt(b"after", keys.public, overlay=fpga), keys) == b"after"
            )


@pytest.mark.parametrize("design", DESIGNS)
def test_threads_share_an_overlay(design):
    def work(number):
        keys, messages = keys_for(seed=bytes([number % 3])), [b"%d" % number] * 3
        made = ntru.encrypt_many(messages, keys.public, overlay=fpga, rng=SeededRng(number))
        assert made[0] == stock_encrypt(messages[0], keys, SeededRng(number))
        assert ntru.decrypt_many(made, keys, overlay=fpga) == messages
        assert_works(fpga)

    with ntru.NtruOverlay(design) as fpga, ThreadPoolExecutor(4) as pool:
        assert len(list(pool.map(work, range(16)))) == 16


def test_rng_that_uses_the_overlay_is_refused_without_deadlock():
    with ntru.NtruOverlay() as fpga:
        with pytest.raises(ntru.OverlayError, match="inside one of its own calls"):
            ntru.encrypt(b"", keys_for().public, overlay=fpga, rng=lambda _: fpga.close())
        assert_works(fpga)
