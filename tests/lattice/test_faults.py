"""On either overlay a fault gives a clear error and blank buffers, and the next call works."""

import os
import signal
import threading

import pytest

import pynq_ntru as ntru
from pynq_ntru import kem
from pynq_ntru.hardware.registers import OFFSETS
from pynq_ntru.native import ffi
from pynq_ntru.sim.host import SimulatedHost
from tests.common import load, loaded
from tests.drivers.test_faults import assert_buffers_are_blank, fails
from tests.lattice.ml_kem import case, giving, seeded

NAME = "ML-KEM-512"
EK, DK, M, SECRET, C = case(2)
PUBLIC, PRIVATE = kem.PublicKey(EK, NAME), kem.PrivateKey(DK, NAME)


def generate(fpga, **options):
    keys = kem.generate_keypair(NAME, overlay=fpga, rng=giving(seeded("case", 64)), **options)
    return keys.private.to_bytes()


def encapsulate(fpga, **options):
    return b"".join(kem.encapsulate(PUBLIC, overlay=fpga, rng=giving(M), **options))


def decapsulate(fpga, **options):
    return kem.decapsulate(C, PRIVATE, overlay=fpga, **options)


RESULTS = {generate: DK, encapsulate: C + SECRET, decapsulate: SECRET}
each_call = pytest.mark.parametrize("call", RESULTS)
# Of the responses to a call, before the last one's trailer. ntt answers with polynomials.
RESPONSE_WORDS = {
    "mlkem": {call: len(result) // 8 + 1 for call, result in RESULTS.items()},
    "ntt": {generate: 4 * 64 + 1, encapsulate: 2 * 48 + 16 + 1, decapsulate: 6 + 2 * 48 + 16 + 1},
}


@pytest.fixture(params=RESPONSE_WORDS, scope="module")
def design(request):
    return request.param


@pytest.fixture
def overlay(design):
    return loaded(design)


def assert_all_work(fpga):
    for call, expected in RESULTS.items():
        assert call(fpga) == expected
        assert_buffers_are_blank(fpga)


@pytest.mark.long
@each_call
def test_stalled_dma(call, design):
    with load(design) as fpga:
        fpga.device.fabric.faults.stall_memory = True
        with fails(fpga, ntru.OverlayTimeoutError, "could not be reset"):
            call(fpga)
        fpga.device.fabric.faults.stall_memory = False
        assert_all_work(fpga)


@each_call
@pytest.mark.parametrize("direction", ["read", "write"])
def test_bus_error(call, direction, overlay):
    setattr(overlay.device.fabric.faults, f"failing_{direction}s", 1)
    with fails(overlay, ntru.OverlayError, f"was reset:.* a DMA {direction} got a bus error"):
        call(overlay)
    assert_all_work(overlay)


@each_call
def test_flipped_result_bit(call, overlay):
    end = 64 * RESPONSE_WORDS[overlay.design][call]
    for bit in [*range(0, end, end // 7 - 1), end - 65, end - 64, end - 1, end, end + 63]:
        assert call(overlay) == RESULTS[call]
        overlay.device.fabric.faults.flip_result_bit = bit
        with fails(overlay, ntru.OverlayError, "wrong result"):
            call(overlay)


@each_call
@pytest.mark.parametrize("has_key", [False, True])
def test_flipped_request_bit(call, has_key, design):
    """In the key's words, or else in the operation's."""
    with load(design) as fpga:
        if has_key:
            call(fpga)
        simulator, request, flips = fpga.device.fabric, fpga.ntru._buffers[0], [1 << 17]

        @ffi.callback("void(void *, uint32_t, uint32_t)")
        def write(_, offset, value):
            if offset == OFFSETS["CONTROL"] and flips:
                request[2] = int(request[2]) ^ flips.pop()
            simulator.write(offset, value)

        fpga.ntru.fabric.write = write
        with fails(fpga, ntru.OverlayError, "BAD_CHECKSUM"):
            call(fpga)
        assert_all_work(fpga)


def damage_loaded_keys(fpga, call):
    """Load other keys behind the driver's back: a fault that no check word sees."""
    call(fpga)
    belief = list(fpga.ntru.kem_link.held)
    other = kem.generate_keypair(NAME)
    kem.decapsulate(kem.encapsulate(other.public, overlay=fpga)[0], other.private, overlay=fpga)
    fpga.ntru.kem_link.held = belief


@pytest.mark.parametrize("call", [encapsulate, decapsulate])
def test_verify_catches_a_damaged_key(call, overlay):
    damage_loaded_keys(overlay, call)
    assert call(overlay) != RESULTS[call]
    with fails(overlay, ntru.OverlayError, "wrong result"):
        call(overlay, verify=True)
    assert_all_work(overlay)


def test_overclocking_verifies_unasked(design):
    with load(design, clock_mhz=250, overclock=True) as fpga:
        damage_loaded_keys(fpga, decapsulate)
        with fails(fpga, ntru.OverlayError, "wrong result"):
            decapsulate(fpga)
        assert_all_work(fpga)


def test_fault_while_loading_fails_the_known_answer(design, monkeypatch):
    connect = SimulatedHost.connect

    def connect_to_a_faulty_fabric(host, *arguments):
        host.device.fabric.faults.flip_result_bit = 700
        return connect(host, *arguments)

    monkeypatch.setattr(SimulatedHost, "connect", connect_to_a_faulty_fabric)
    with pytest.raises(ntru.OverlayError, match="failed its known-answer check"):
        load(design)


def test_ctrl_c_in_a_batch(overlay):
    count, start = 2000, overlay.device.fabric.traffic.cycles
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    try:
        with fails(overlay, KeyboardInterrupt):
            timer.start()
            kem.encapsulate_many(PUBLIC, count, overlay=overlay)
    finally:
        timer.join()
        signal.signal(signal.SIGINT, previous)
    assert overlay.device.fabric.traffic.cycles - start < 1000 * count, "C itself stopped"
    assert_all_work(overlay)


@each_call
def test_another_process_downloads(call, overlay):
    assert_all_work(overlay)
    overlay.device.fabric.reconfigure()
    with fails(overlay, ntru.OverlayReplacedError):
        call(overlay)
    overlay.download()
    assert_all_work(overlay)
