"""The instruction counter, on work whose amount is known."""

import re
import subprocess
from dataclasses import astuple, fields
from pathlib import Path

import pytest

from pynq_ntru.study import counts
from pynq_ntru.study.counts import FROM_PYTHON, KEY_COLUMNS, OVERLAPPED, STOCK, Counts
from tests.common import ROOT
from tools.arm_sysroot import TRIPLETS, cross_compile, qemu_command
from tools.counting import __main__ as command
from tools.counting.emulator import plugin_option, takes_plugins

PLUGIN = ROOT / "tools/counting/plugin"
MALLOC_SPREAD = 100  # instructions for each object, with the state of the heap


@pytest.fixture(params=TRIPLETS)
def arch(request):
    if not takes_plugins(request.param):
        pytest.skip("THE COUNTER WAS NOT TESTED: this qemu takes no plugins, and Debian 12's does")
    return request.param


def test_the_plugin_and_the_table_name_the_same_events():
    names = re.search(r"enum event \{(.*?)\}", (PLUGIN / "counter.h").read_text(), re.DOTALL)[1]
    assert re.findall(r"\w+", names.lower()) == [*(each.name for each in fields(Counts)), "events"]


def test_known_loops_are_counted_exactly(arch, tmp_path):
    source, flags = Path(__file__).with_name("known_work.c"), [f"-I{PLUGIN}"]
    library, program = tmp_path / "work.so", tmp_path / "work"
    cross_compile(arch, [source], library, [*flags, "-DLIBRARY", "-shared", "-fPIC"])
    cross_compile(arch, [source, library], program, [*flags, "-fPIE", "-pie"])
    emulator = [*qemu_command(arch), *plugin_option(arch, tmp_path)]

    def count(turns):
        printed = subprocess.check_output([*emulator, program, str(turns)], text=True, timeout=60)
        drawn, *totals = printed.split()
        assert drawn == "saltsalts"
        return Counts(*map(int, totals))

    short, long = count(2000), count(3000)
    assert (short.getrandom_calls, short.random_bytes) == (1, 9)
    more = Counts(*(b - a for a, b in zip(astuple(short), astuple(long), strict=True)))
    assert (more.hashing, more.python_instructions) == (2 * 1000, 2 * (3000 + 4000))
    assert 10 * 1000 < more.transfer < 30 * 1000
    assert more.multiplication == more.other == more.python_system_calls == 0
    assert more.system_calls == more.uncached_loads == more.uncached_stored_bytes == 1000
    assert more.fresh_lines == more.cache_misses == 1000


@pytest.mark.long
def test_counting_again_gives_the_same(arch):
    """Python's allocator and the alignment of copies depend a little on all that came before."""
    rows, functions = command.count(arch, command.BATCHES, ["EES659EP1"])
    assert set(functions) <= set(counts.counted_functions())
    assert {row[1] for row in rows} > {STOCK, "sves"}
    for row in rows:
        *point, batch = row[: len(KEY_COLUMNS)]
        again, stored = Counts(*row[len(KEY_COLUMNS) :]), counts._calls()[tuple(point)][batch]
        assert again.instructions == pytest.approx(stored.instructions, rel=0.02, abs=50), row
        # The Python that an array's encryption overlaps is nearly all malloc, which varies most.
        allocates = point[1:] == ["sves-array", "EES659EP1", "encrypt", FROM_PYTHON, OVERLAPPED]
        spread = 300 + allocates * MALLOC_SPREAD * batch
        python = pytest.approx(stored.python_instructions, rel=0.1, abs=spread)
        assert again.python_instructions == python, row
        for exact in ("system_calls", "transfers", "register_reads", "uncached_loads"):
            assert getattr(again, exact) == getattr(stored, exact), row
