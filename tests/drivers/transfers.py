"""Watches the transfers of a simulated overlay that has a DMA engine."""

from contextlib import contextmanager

from pynq_ntru.hardware.registers import OFFSETS
from pynq_ntru.native import ffi


@contextmanager
def before_each_transfer(fpga, action):
    """`action` is given the request's words, where they lie, and may change them."""
    driver, simulator = fpga._driver, fpga.device.fabric
    original, length = driver.fabric.write, [0]

    @ffi.callback("void(void *, uint32_t, uint32_t)")
    def write(_, offset, value):
        if offset == OFFSETS["SOURCE_WORDS"]:
            length[0] = value
        if (offset, value) == (OFFSETS["CONTROL"], 0b100):
            action(driver._buffers[0][: length[0]])
        simulator.write(offset, value)

    driver.fabric.write = write
    try:
        yield
    finally:
        driver.fabric.write = original


@contextmanager
def transfer_starts(fpga):
    """A list of the cycle in which each began. The cycle in which the block ends is added."""
    traffic, starts = fpga.device.fabric.traffic, []
    with before_each_transfer(fpga, lambda _: starts.append(traffic.cycles)):
        yield starts
    starts.append(traffic.cycles)
