"""Faults in NttOverlay's own methods. tests/lattice/ has those in its KEMs."""

import numpy as np
import pytest

import pynq_ntru as ntru
from pynq_ntru.ntt import computations
from pynq_ntru.ntt.packets import Operation
from pynq_ntru.ntt.requests import instruction, load, request
from tests.drivers.test_faults import assert_buffers_are_blank, fails
from tests.ntt.definitions import product

A, B = np.random.default_rng(7).integers(3329, size=(2, 256))


@pytest.fixture(params=ntru.NttOverlay.designs)
def fpga(request):
    with ntru.NttOverlay(request.param) as loaded:
        yield loaded
        assert np.array_equal(loaded.multiply(A, B, q=3329), product(A, B, 3329))
        assert_buffers_are_blank(loaded)


@pytest.mark.parametrize("direction", ["read", "write"])
def test_bus_error(fpga, direction):
    setattr(fpga.device.fabric.faults, f"failing_{direction}s", 1)
    with fails(fpga, ntru.OverlayError, f"was reset:.* a DMA {direction} got a bus error"):
        fpga.multiply(A, B, q=3329)


def test_a_flipped_bit_is_always_caught(fpga):
    for bit in [*range(0, 66 * 64, 307), 64 * 64 + 63, 65 * 64 + 50]:
        fpga.device.fabric.faults.flip_result_bit = bit
        with fails(fpga, ntru.OverlayError, "wrong result"):
            fpga.multiply(A, B, q=3329)


def test_another_process_downloads(fpga):
    fpga.device.fabric.reconfigure()
    with fails(fpga, ntru.OverlayReplacedError):
        fpga.multiply(A, B, q=3329)
    fpga.download()


def test_a_refusal_leaves_nothing_behind(fpga):
    program = [*load(0, A), instruction(Operation.STORE), 15]
    with fails(fpga, ntru.OverlayError, "BAD_INSTRUCTION"), fpga.call() as driver:
        driver.exchange(request(256, 3329, program), 65, 1000)


@pytest.mark.parametrize("method", ["multiply", "multiply_pointwise", "ntt", "inverse_ntt"])
def test_overclocking_verifies_unasked(method, monkeypatch):
    """A fault before the check word is made: here, the fabric works mod another q."""

    class Miswired:
        def __getattr__(self, name):
            return getattr(lib, name)

        def ntt_compute(self, fabric, caller, steps, n, _q, *polynomials):
            return lib.ntt_compute(fabric, caller, steps, n, 7681, *polynomials)

    lib, operands = computations.lib, [A, B][: 1 + method.startswith("multiply")]
    with ntru.NttOverlay(clock_mhz=250, overclock=True) as fpga:
        getattr(fpga, method)(*operands, q=3329)
        monkeypatch.setattr(computations, "lib", Miswired())
        with fails(fpga, ntru.OverlayError, "wrong result"):
            getattr(fpga, method)(*operands, q=3329)
