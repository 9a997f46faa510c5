"""The lattice schemes' C under Valgrind, the sanitizers and qemu."""

import random
import re
import subprocess

import pytest

from pynq_ntru.native import lib
from tests.kem.harness import (
    DECAPSULATE,
    ENCAPSULATE,
    GENERATE,
    LEAK,
    HarnessError,
    harness,
    kem_round,
    spoiler,
)
from tests.lattice.schemes import SETS
from tools.arm_sysroot import C_FLAGS, NATIVE, TRIPLETS

TABLE = "lattice_scheme"
DIVISION = re.compile(r"^\s+(?:[ius]?div[bwlq]?\s|bl?\s+__\w*(?:div|mod))", re.MULTILINE)
long = pytest.mark.long


def rounds(running, overlay):
    """Of every set in software. The simulator is slower, and gets one set of each family."""
    for index, name in enumerate(SETS):
        if overlay is None or "512" in name:
            yield from kem_round(running, index, name)


def test_no_branch_or_address_depends_on_a_secret(overlay):
    with harness("valgrind", TABLE, overlay) as running:
        assert len(list(rounds(running, overlay))) == 4 * (4 if overlay else len(SETS))


def test_valgrind_sees_a_leak_of_the_private_key():
    with (
        pytest.raises(HarnessError, match=r"uninitialised value[^\n]*\n[^\n]* leak "),
        harness("valgrind", TABLE) as running,
    ):
        running.run(GENERATE, rng=random.Random(0).randbytes)
        running.run(LEAK)


@pytest.mark.parametrize(
    "compiler",
    [
        f"{TRIPLETS['armhf']}-gcc",
        pytest.param(f"{TRIPLETS['arm64']}-gcc", marks=long),
        pytest.param("gcc", marks=long),
    ],
)
def test_only_the_rings_constants_are_divided(compiler):
    """Valgrind does not mind a division, whose time depends on its operands."""

    def divides(source):
        command = [compiler, *C_FLAGS, "-S", source, "-o", "-"]
        return DIVISION.search(subprocess.check_output(command, text=True))

    assert [each.name for each in NATIVE.glob("lattice/*.c") if divides(each)] == ["ring.c"]


@pytest.mark.parametrize("build", ["plain", "sanitizers", "armhf", pytest.param("arm64", marks=long)])
def test_each_build_agrees_and_leaves_its_stack_blank(build, overlay):
    with harness(build, TABLE, overlay) as running:
        assert {each.stack_left for each in rounds(running, overlay)} == {0}


@long
@pytest.mark.parametrize("build", ["valgrind", "plain", "sanitizers", *TRIPLETS])
def test_every_set_in_the_fabric(build, fpga):
    with harness(build, TABLE, fpga) as running:
        for index, name in enumerate(SETS):
            assert {each.stack_left for each in kem_round(running, index, name)} == {0}


@pytest.mark.parametrize("name", ["ML-KEM-512", "NewHope512"])
@pytest.mark.parametrize("count", [8, pytest.param(300, marks=long)])
def test_a_damaged_response_never_gives_a_wrong_answer(fpga, name, count):
    rng, index, statuses = random.Random(count), list(SETS).index(name), set()
    with harness("sanitizers", TABLE, fpga) as running:
        made = kem_round(running, index, name)[1].data
        running.tamper = spoiler(rng)
        for _ in range(count):
            sealed = running.run(ENCAPSULATE, index, rng=random.Random(1).randbytes)
            opened = running.run(DECAPSULATE, index, made[:-32])
            for outcome, right in ((sealed, made), (opened, made[-32:])):
                statuses.add(outcome.status)
                assert outcome.data == (right if outcome.status == lib.STATUS_OK else bytes(len(right)))
    assert statuses == {lib.STATUS_OK, lib.STATUS_WRONG_RESULT}
