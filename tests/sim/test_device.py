"""pynq's own classes on the simulated device, with no help from our drivers."""

import numpy as np
import pynq
import pytest

import pynq_ntru as ntru


def test_a_transfer_by_hand_as_the_docs_describe_it():
    with ntru.NtruOverlay("stream") as fpga:
        registers = fpga.ntru.register_map
        request, response = pynq.allocate(12, "u2"), pynq.allocate(8, "u2")
        request[:] = [0x0103, 3, 2, 0x4E54, 1, 2, 3, 0, 1, 0x8002, 0, 0]
        registers.SOURCE, registers.SOURCE_WORDS = request.device_address, 3
        registers.TARGET, registers.TARGET_WORDS = response.device_address, 2
        registers.CONTROL.START = 1
        assert any(registers.STATUS.BUSY == 0 for _ in range(100))
        assert list(response) == [1, 2046, 1, 0, 0, 0, 0, 0x4E54]


def test_buffers_do_not_overlap_and_live_as_long_as_a_view():
    with ntru.NtruOverlay("lite") as fpga:
        first = pynq.allocate((3, 1000), np.uint32)
        view, address = first[1], first.device_address
        view[:] = 7
        del first
        second = pynq.allocate(5000, np.uint8)
        assert second.device_address >= address + 12000
        assert (view == 7).all()
        del view, second
        assert fpga.device.memory.in_use == {}
        with pytest.raises(RuntimeError, match="contiguous"):
            pynq.allocate(1 << 30, np.uint8)


def test_unmapped_address_is_an_error():
    with ntru.NtruOverlay("lite"), pytest.raises(ntru.OverlayError, match="nothing answers"):
        pynq.MMIO(0x5000_0000).read(0)
