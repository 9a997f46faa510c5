"""Operations and loads leave no memory, DMA buffers or descriptors behind."""

import ctypes
import gc
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest

import pynq_ntru as ntru
from tests.common import DESIGNS, flip, keys_for


def usage(device):
    gc.collect()
    # Pages that malloc keeps after free would look like a leak, or give one room to hide in.
    ctypes.CDLL(None).malloc_trim(0)
    # So would pages of files, which the kernel drops when it likes.
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    private_kib = sum(int(status[field].split()[0]) for field in ("RssAnon", "VmSwap"))
    held = len(device.memory.in_use), len(list(Path("/proc/self/fd").iterdir()))
    return private_kib << 10, held


def operate(fpga, operations):
    """Five kinds of operation in turn, failures and fresh key objects among them."""
    keys = keys_for("EES659EP1")
    for _ in range(operations // 5):
        public = ntru.PublicKey.from_bytes(keys.public.to_bytes())
        ciphertext = ntru.encrypt(b"leak", public, overlay=fpga)
        assert ntru.decrypt(ciphertext, keys, overlay=fpga) == b"leak"
        assert ntru.decrypt(ciphertext, keys) == b"leak"
        with pytest.raises(ntru.DecryptionError):
            ntru.decrypt(flip(ciphertext, 0), keys, overlay=fpga)
        assert list(fpga.multiply([1, 2], [0, 1])) == [2, 1]


def load(loads):
    for number in range(loads):
        fpga = ntru.NtruOverlay(DESIGNS[number % len(DESIGNS)])
        if number % 2:  # the others are left for the next load to clear away
            fpga.close()
        gc.collect()  # else the heap's size depends on how many overlays wait for the collector
    return fpga.device


def exercise(operations, loads):
    for design in DESIGNS:
        with ntru.NtruOverlay(design) as fpga:
            operate(fpga, operations // len(DESIGNS))
    return usage(load(loads))


def before_and_after(operations, loads):
    return exercise(150, 12), exercise(operations, loads)


@pytest.mark.parametrize(
    ("operations", "loads"), [(1500, 18), pytest.param(102_000, 204, marks=pytest.mark.long)]
)
def test_nothing_leaks(operations, loads):
    """In a new process: what earlier tests have left in the heap would blur its size."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        readings = pool.submit(before_and_after, operations, loads).result()
    (memory_before, held_before), (memory_after, held_after) = readings
    print(f"private memory grew by {(memory_after - memory_before) >> 10} KiB")
    assert held_after == held_before
    assert memory_after - memory_before < 1 << 20
