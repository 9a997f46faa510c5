"""`kem` and `pke` on a faulty multiplier: a clear error, blank buffers, and the next call works."""

import os
import random
import signal
import threading

import pytest

import pynq_ntru as ntru
from pynq_ntru import kem, pke
from pynq_ntru.native import ffi, kem_jobs, pke_calls
from tests.drivers.test_faults import assert_buffers_are_blank, fails


def seeded():
    return random.Random(0).randbytes


KEM, PKE = kem.generate_keypair("ntruhps2048509"), pke.generate_keypair("ntru-pke-443")
CAPSULE, SEALED = kem.encapsulate(KEM.public)[0], pke.encrypt(b"fault", PKE.public)
CALLS = {
    "generate": lambda **where: kem.generate_keypair(KEM.params, rng=seeded(), **where),
    "encapsulate": lambda **where: kem.encapsulate(KEM.public, rng=seeded(), **where),
    "decapsulate": lambda **where: kem.decapsulate(CAPSULE, KEM.private, **where),
    "encrypt": lambda **where: pke.encrypt(b"fault", PKE.public, rng=seeded(), **where),
    "decrypt": lambda **where: pke.decrypt(SEALED, PKE, **where),
}
PRODUCTS = {"generate": 2, "encapsulate": 1, "decapsulate": 4, "encrypt": 1, "decrypt": 2}
each_call = pytest.mark.parametrize("name", CALLS)


def assert_works(fpga, name):
    assert CALLS[name](overlay=fpga) == CALLS[name]()
    assert_buffers_are_blank(fpga)


@each_call
@pytest.mark.parametrize("design", ["lite", "stream"])
def test_a_flipped_bit_in_any_product_is_an_error(design, name):
    """Above all, it never passes for a rejection."""
    words = 1 + (128 if name in ("generate", "encapsulate", "decapsulate") else 111)
    with ntru.NtruOverlay(design) as fpga:
        for product in range(PRODUCTS[name]):
            for bit in 0, 16 * 301 + 12, 64 * words - 3:
                fpga.device.fabric.faults.flip_result_bit = 64 * words * product + bit
                with fails(fpga, ntru.OverlayError, "wrong result"):
                    CALLS[name](overlay=fpga)
        assert_works(fpga, name)


@each_call
def test_bus_errors_and_a_stall(name):
    with ntru.NtruOverlay("stream") as fpga:
        faults = fpga.device.fabric.faults
        for direction in "read", "write":
            setattr(faults, f"failing_{direction}s", 1)
            with fails(fpga, ntru.OverlayError, f"was reset:.* a DMA {direction} got a bus error"):
                CALLS[name](overlay=fpga)
        if name in ("decapsulate", "encrypt"):
            faults.stall_memory = True
            with fails(fpga, ntru.OverlayTimeoutError):
                CALLS[name](overlay=fpga)
            faults.stall_memory = False
        assert_works(fpga, name)


def spoil_requests(fpga):
    """Reverse each operand. The sums that C checks stay right."""
    simulator, lanes = fpga.device.fabric, fpga.ntru._buffers[0].view("u2")

    @ffi.callback("void(void *, uint32_t, uint32_t)")
    def write(_, offset, value):
        if (offset, value) == (0x0C, 4):
            lanes[4:404] = lanes[4:404][::-1].copy()
        simulator.write(offset, value)

    fpga.ntru.fabric.write = write
    return write


@each_call
def test_verifying_catches_what_the_sums_cannot(name):
    with ntru.NtruOverlay("stream", overclock=True) as fpga:
        _kept = spoil_requests(fpga)
        with fails(fpga, ntru.OverlayError, "wrong result"):
            CALLS[name](overlay=fpga, verify=True)
        fpga.clock_mhz = 250
        with fails(fpga, ntru.OverlayError, "wrong result"):
            CALLS[name](overlay=fpga)
        fpga.close()


def test_the_self_tests_can_fail():
    with ntru.NtruOverlay("stream") as fpga:
        _kept = spoil_requests(fpga)
        for module, name in (kem_jobs, "ntruhps2048509"), (pke_calls, "ntru-pke-443"):
            with fails(fpga, ntru.OverlayError, f"{name} differs"), fpga.call() as driver:
                module.check_against_software(driver, name)


@each_call
def test_a_closed_or_replaced_overlay(name):
    with ntru.NtruOverlay("stream") as fpga:
        fpga.device.fabric.reconfigure()
        with fails(fpga, ntru.OverlayReplacedError):
            CALLS[name](overlay=fpga)
    with pytest.raises(ntru.OverlayError, match="closed"):
        CALLS[name](overlay=fpga)


@pytest.mark.parametrize("design", [None, "stream"])
def test_ctrl_c_in_a_batch(design):
    fpga = design and ntru.NtruOverlay(design)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    try:
        with fails(fpga, KeyboardInterrupt):
            timer.start()
            kem.decapsulate_many([CAPSULE] * 100_000, KEM.private, overlay=fpga)
    finally:
        timer.join()
        signal.signal(signal.SIGINT, previous)
    assert CALLS["decapsulate"](overlay=fpga) == CALLS["decapsulate"]()
