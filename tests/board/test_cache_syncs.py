"""The syncs of sves-array's cached buffers, as XRT sees them under the real pynq."""

import platform
import sys

import pytest

import pynq_ntru as ntru
from tests.board.stand_in import run_scenario
from tests.board.xrt import FROM_DEVICE, TO_DEVICE
from tests.ntru.array import bundles

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="trap.c is for x86-64")


def syncs_of(xrt, action):
    """What XRT was asked, and how many of those times through pynq."""
    through_pynq = []

    def note(frame, event, _argument):
        if event == "call" and frame.f_code.co_filename.endswith("xrt_device.py"):
            through_pynq.append(frame.f_code.co_name)

    xrt.syncs.clear()
    sys.setprofile(note)
    try:
        action()
    finally:
        sys.setprofile(None)
    return list(xrt.syncs), len(through_pynq)


def syncs_are_pynqs_own_and_fail_as_they_do(device, root):
    import pynq

    xrt = device.xrt
    with ntru.NtruOverlay("sves-array") as fpga:
        first, second = fpga.ntru.cached_buffers
        methods = first.invalidate, second.invalidate, first.invalidate, first.flush, second.flush
        expected, through_pynq = syncs_of(xrt, lambda: [method() for method in methods])
        assert [sync[2] for sync in expected] == [FROM_DEVICE] * 3 + [TO_DEVICE] * 2
        assert through_pynq == 5
        assert syncs_of(xrt, lambda: bundles.encrypt(fpga)) == (expected, 0)

        xrt.refusals = 2  # ours, and then pynq's
        with pytest.raises(ntru.OverlayError, match=r"could not be synced.*Invalidate Failed"):
            bundles.encrypt(fpga)
        assert not any(buffer.bo.memory.bo.memory.any() for buffer in (first, second))

        if pynq.__version__ < "3.1":  # a buffer of pyxrt's keeps its device open
            device.close()
            xrt.syncs.clear()
            with pytest.raises(ntru.OverlayError, match="could not be synced"):
                bundles.encrypt(fpga)
            assert {handle for handle, *_ in xrt.syncs} == {None}, "XRT has freed the old one"
            device.handle = xrt.handle


def test_on_a_stand_in_board(tmp_path):
    run_scenario(syncs_are_pynqs_own_and_fail_as_they_do, tmp_path)
