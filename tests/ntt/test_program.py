"""program.h, with programs that need several transfers, or more room than there is."""

import ctypes
import subprocess
from pathlib import Path

import numpy as np
import pytest

from pynq_ntru.native import lib
from pynq_ntru.native.direct import address_of
from pynq_ntru.paths import PACKAGE
from tests.drivers.test_faults import assert_buffers_are_blank

NATIVE = PACKAGE / "native"


@pytest.fixture(scope="module")
def double_all(fpga, tmp_path_factory):
    library = tmp_path_factory.mktemp("program") / "program.so"
    sources = [Path(__file__).with_name("long_program.c"), NATIVE / "ntt/program.c"]
    command = ["gcc", "-shared", "-fPIC", "-D_GNU_SOURCE", f"-I{NATIVE}", "-o", library]
    subprocess.run([*command, *sources, *NATIVE.glob("core/*.c")], check=True)
    function = ctypes.CDLL(library).double_all
    function.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_size_t, ctypes.c_void_p]

    def run(polynomials, batch):
        with fpga.call() as driver:
            fabric = address_of(driver.fabric)
            status = function(fabric, len(polynomials), batch, polynomials.ctypes.data)
        assert_buffers_are_blank(fpga)
        return status

    return run


@pytest.mark.parametrize(("count", "batch"), [(0, 1), (1, 1), (8, 99), (9, 99), (20, 1), (100, 7)])
def test_every_store_arrives(double_all, count, batch):
    polynomials = np.random.default_rng(count).integers(7681, size=(count, 256), dtype=np.uint16)
    expected = 2 * polynomials % 7681
    assert double_all(polynomials, batch) == lib.STATUS_OK
    assert np.array_equal(polynomials, expected)


@pytest.mark.parametrize("batch", [1, 999])
def test_a_program_that_outgrows_the_buffers(double_all, batch):
    assert double_all(np.ones((150, 256), np.uint16), batch) == lib.STATUS_TOO_LARGE
    assert double_all(np.ones((1, 256), np.uint16), batch) == lib.STATUS_OK


def test_a_fault_in_an_early_transfer_is_kept(fpga, double_all):
    fpga.device.fabric.faults.flip_result_bit = 5
    assert double_all(np.ones((5, 256), np.uint16), 1) == lib.STATUS_WRONG_RESULT
