"""The platform's C: its cursor, its limits, its waits, and the names that families may take."""

import random
import re
import subprocess
import sysconfig
from itertools import accumulate, chain, repeat
from pathlib import Path

import numpy as np
import pytest

from pynq_ntru.hardware.registers import OFFSETS
from pynq_ntru.native import ffi, lib
from tools.arm_sysroot import C_FLAGS, NATIVE, TRIPLETS, cross_compile, qemu_command

CLEARING = 0b10
FAMILY_FOLDERS = sorted({path.parent for path in NATIVE.glob("*/api.h")} - {NATIVE / "core"})


def test_a_cursor_stays_inside_its_buffer(tmp_path):
    source, program = Path(__file__).with_name("cursor_check.c"), tmp_path / "program"
    subprocess.run(["gcc", *C_FLAGS, "-fsanitize=address", source, "-o", program], check=True)
    found = dict(map(str.split, subprocess.check_output(program, text=True).splitlines()))
    assert found == {
        "sealed": "3",
        "check": str((1 ^ 4) << 1),
        "sound": "1",
        "overlong": "5",
        "kept": str((1 ^ 4) << 1),
        "overread": "0",
    }


@pytest.mark.parametrize("arch", TRIPLETS)
def test_a_long_run_is_summed_as_if_word_by_word(arch, tmp_path):
    """On the boards' processors, where it takes vector instructions."""
    sources = [Path(__file__).with_name("cursor_sums.c"), NATIVE / "core/cursor.c"]
    cross_compile(arch, sources, tmp_path / "program")
    runs = [0, 1, 63, 64, 65, 127, 128, 1536, 1535, 3, 4097]
    source = random.Random(1)
    words = [source.getrandbits(64) for _ in range(sum(runs))]
    sums = list(accumulate(words, lambda s, word: (s << 1 | s >> 63) % 2**64 ^ word, initial=0))

    command = [*qemu_command(arch), tmp_path / "program", *map(str, runs)]
    printed = subprocess.check_output(command, input=np.array(words, "<u8").tobytes())
    assert printed.decode().splitlines() == [f"{end} {sums[end]}" for end in accumulate(runs)]


@pytest.mark.parametrize(("wipe_cycles", "status"), [(1 << 21, "OK"), (4096, "TIMEOUT")])
def test_the_wait_for_a_wipe_follows_its_length(wipe_cycles, status):
    polls = chain(repeat(CLEARING, (1 << 21) // 4), repeat(0))  # a poll takes four cycles or more
    read = ffi.callback(
        "uint32_t(void *, uint32_t)", lambda _, at: next(polls) if at == OFFSETS["STATUS"] else 0
    )
    write = ffi.callback("void(void *, uint32_t, uint32_t)", lambda *_: None)
    fabric = ffi.new("struct fabric *", {"read": read, "write": write, "wipe_cycles": wipe_cycles})
    assert lib.fabric_clear(fabric, True) == getattr(lib, f"STATUS_{status}")


@pytest.mark.parametrize(("request_words", "response_words"), [(0, 0), (5, 0), (1, 4)])
def test_a_packet_that_does_not_fit_touches_nothing(request_words, response_words):
    fabric = ffi.new("struct fabric *", {"buffer_words": 4})  # every pointer is NULL
    status = lib.fabric_call(fabric, ffi.NULL, ffi.NULL, request_words, ffi.NULL, response_words, 0)
    assert status == lib.STATUS_TOO_LARGE


def test_the_core_includes_no_family():
    included = {
        name
        for path in NATIVE.glob("core/*.[ch]")
        for name in re.findall(r'#include "(.*)"', path.read_text())
    }
    assert "fabric.h" in included
    assert included <= {path.name for path in NATIVE.glob("core/*.h")}


@pytest.mark.parametrize("folder", FAMILY_FOLDERS, ids=lambda folder: folder.name)
def test_a_familys_symbols_carry_its_name(folder, tmp_path):
    flags = [*C_FLAGS, "-O0", "-isystem", sysconfig.get_path("include")]
    subprocess.run(["gcc", *flags, "-c", *folder.glob("*.c")], cwd=tmp_path, check=True)
    listing = ["nm", "--extern-only", "--defined-only", "-j", *tmp_path.glob("*.o")]
    lines = subprocess.check_output(listing, text=True).split()
    symbols = [line for line in lines if not line.endswith(":")]
    assert symbols
    assert [name for name in symbols if not re.match(f"(lib)?{folder.name}(_|$)", name)] == []
