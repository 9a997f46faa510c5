"""Living beside other pynq programs on one stand-in board. Each scenario is a process."""

import ctypes
import multiprocessing
import os
import platform
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import pynq_ntru as ntru
from pynq_ntru import paths
from pynq_ntru.hardware.boards import PYNQ_Z2
from pynq_ntru.hardware.catalog import require_build, unpack
from pynq_ntru.hardware.designs import find_design
from pynq_ntru.native import ffi, lib
from tests.board.stand_in import run_scenario
from tests.board.test_embedded_device import round_trip
from tests.common import keys_for, stock_decrypt

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="trap.c is for x86-64")


def accesses(device):
    return ctypes.c_ulong.in_dll(device.trap, "trapped_accesses").value


def users_bitstream(root):
    """A design that the user loads through pynq alone, from a folder of their own."""
    if not (root / "user").exists():
        shutil.copytree(
            unpack(require_build(PYNQ_Z2, find_design("lite"), 8)).parent, root / "user"
        )
    return str(root / "user/lite-m8.bit")


def assert_users_overlay_works(device, root):
    import pynq

    theirs = pynq.Overlay(users_bitstream(root))
    assert theirs.device is device
    assert (root / "fpga0/firmware").read_text() == "lite-m8.bin"
    assert ":lite:" in theirs.ip_dict["ntru"]["type"].replace("ntru_", "")
    assert theirs.ntru.read(0).to_bytes(4, "big") == b"NTRU"
    pynq.Clocks.fclk0_mhz = 50
    with (root / "mem").open("rb") as memory:
        control = int.from_bytes(os.pread(memory.fileno(), 4, 0xF8000170), "little")
    assert (control >> 8 & 63) * (control >> 20 & 63) == 20, "the board's own clock was set"
    assert pynq.allocate(4).device is device


class Notebook:
    """Another process, which has constructed its overlay twice, so that pynq has it cached."""

    def __init__(self, root):
        self._pipe, theirs = multiprocessing.Pipe()
        arguments = (theirs, users_bitstream(root))
        multiprocessing.get_context("fork").Process(
            target=self._serve, args=arguments, daemon=True
        ).start()
        self._pipe.recv()

    @staticmethod
    def _serve(pipe, bitstream):
        import pynq

        pynq.Overlay(bitstream)
        overlay = pynq.Overlay(bitstream)
        while pipe.send("done") or pipe.recv():
            overlay.download()

    def download(self):
        self._pipe.send("download")
        assert self._pipe.poll(120)
        self._pipe.recv()


def a_foreign_download_is_noticed_without_a_bus_access(device, root):
    notebook, keys = Notebook(root), keys_for()
    fpga = ntru.NtruOverlay()
    notebook.download()
    before = accesses(device)
    assert not fpga.is_loaded()
    for use in (
        lambda: ntru.encrypt(b"", keys.public, overlay=fpga),
        lambda: ntru.decrypt(ntru.encrypt(b"", keys.public), keys, overlay=fpga),
        lambda: round_trip(fpga),
        lambda: fpga.multiply([1, 2], [1, 0]),
        lambda: setattr(fpga, "clock_mhz", 50),
        lambda: fpga.ntru,
        fpga.wipe,
    ):
        with pytest.raises(ntru.OverlayReplacedError):
            use()
    fpga.close()
    assert accesses(device) == before

    fpga.download()
    seen = []

    def rng(length):
        seen.append(accesses(device))
        if len(seen) == 3:
            notebook.download()
        return os.urandom(length)

    with pytest.raises(ntru.OverlayReplacedError):
        ntru.encrypt_many([b""] * 9, keys.public, overlay=fpga, rng=rng)
    assert seen[0] < seen[2] == accesses(device), "a batch stops at its next transfer"

    fpga.download()
    round_trip(fpga)
    (root / "device-tree-overlays/full").mkdir()  # as fpgautil and xmutil do
    assert not fpga.is_loaded()


def the_users_overlay_works_after_whatever_we_do(device, root):
    import pynq

    with ntru.NtruOverlay(simulate=True) as simulated:
        assert_users_overlay_works(device, root)
        simulated.clock_mhz = 125
        assert pynq.Clocks.fclk0_mhz == 50
        round_trip(simulated)

    cache = paths.cache_dir()
    (root / "cache").mkdir()
    for kept in cache.iterdir():  # the stand-in's simulators
        if kept.name != "overlays":
            (root / "cache" / kept.name).symlink_to(kept)
    paths.cache_dir = lambda: root / "cache"
    os.chdir(root / "user")
    fpga = ntru.NtruOverlay()
    shutil.rmtree(root / "cache/overlays")
    assert sorted(path.suffix for path in Path().glob("lite*")) == [".bit", ".hwh"]
    assert_users_overlay_works(device, root)

    for litter in Path().glob("*.xclbin"):
        litter.unlink()
    fpga.download()
    round_trip(fpga)
    assert not list(Path().glob("*.xclbin")), "a read-only working folder would have failed"
    assert Path(pynq.PL.bitfile_name).stem == "stream-m8"
    fpga.close()

    def refuse(_data):
        raise RuntimeError("Programming Device failed")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(device, "_xrt_download", refuse)
        with pytest.raises(ntru.OverlayError, match="Programming Device failed"):
            ntru.NtruOverlay()
    shutil.rmtree(root / "cache/overlays")
    assert_users_overlay_works(device, root)

    shutil.rmtree(root / "user")  # the last that pynq loaded
    round_trip(ntru.NtruOverlay())


def the_first_load_comes_from_a_worker_thread(device, root):
    import pynq

    class Probe(pynq.Device):
        _probe_priority_ = 1
        _probe_ = staticmethod(lambda: [type(device)()])

    type(pynq.Device)._subclasses = {1: Probe}
    del pynq.Device._devices
    with ThreadPoolExecutor() as pool:
        with pytest.raises(RuntimeError, match="no current event loop"):
            pool.submit(lambda: pynq.Device.devices).result()  # as the user's own code may have
        fpga = pool.submit(ntru.NtruOverlay).result()
    round_trip(fpga)
    assert_users_overlay_works(fpga.device, root)


def a_child_shares_the_overlay(device, root):
    mine, other = keys_for(), keys_for(seed=b"child")
    fpga = ntru.NtruOverlay()
    ntru.encrypt(b"", mine.public, overlay=fpga)
    if not (child := os.fork()):
        ntru.encrypt(b"", other.public, overlay=fpga)
        before = accesses(device)
        import atexit

        atexit._run_exitfuncs()
        os._exit(accesses(device) != before)  # its exit must not wipe the parent's fabric
    assert os.waitpid(child, 0)[1] == 0

    # The stand-in's fabric is copied by a fork, so the parent does to its own what the child did.
    driver = fpga.ntru
    board, belief = driver.fabric.board, ffi.buffer(driver.link)[:]
    driver.fabric.board = ffi.NULL
    ntru.encrypt(b"", other.public, overlay=fpga)
    driver.fabric.board, ffi.buffer(driver.link)[:] = board, belief
    assert stock_decrypt(ntru.encrypt(b"mine", mine.public, overlay=fpga), mine) == b"mine"


def a_child_waits_its_turn_and_ctrl_c_ends_the_wait(device, root):
    fpga = ntru.NtruOverlay()
    holding, told = os.pipe()
    if not (child := os.fork()):
        with fpga.call():
            os.write(told, b"!")
            time.sleep(60)
    os.read(holding, 1)
    before = accesses(device)
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(KeyboardInterrupt):
        ntru.encrypt(b"", keys_for().public, overlay=fpga)
    assert accesses(device) == before
    os.kill(child, signal.SIGKILL)
    round_trip(fpga)


@pytest.mark.parametrize(
    "scenario",
    [
        a_foreign_download_is_noticed_without_a_bus_access,
        the_users_overlay_works_after_whatever_we_do,
        the_first_load_comes_from_a_worker_thread,
        a_child_shares_the_overlay,
        a_child_waits_its_turn_and_ctrl_c_ends_the_wait,
    ],
)
def test_on_a_stand_in_board(scenario, tmp_path):
    run_scenario(scenario, tmp_path)


def test_sysfs_itself_reports_an_open():
    """The stand-in's FPGA manager is an ordinary file, and a board's is in sysfs."""
    attribute = "/sys/devices/system/cpu/online"
    board = ffi.new("struct board *", {"downloads": lib.board_watch_firmware(attribute.encode())})
    assert board.downloads >= 0
    subprocess.run([sys.executable, "-c", f"open({attribute!r})"], check=True)
    assert lib.board_saw_download(board)
    os.close(board.downloads)
