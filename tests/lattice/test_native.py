"""The lattice schemes' C under Valgrind, the sanitizers and qemu."""

import random
import re
import subprocess

import pytest

from pynq_ntru import kem
from pynq_ntru.native import lib
from tests.common import loaded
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

# The simulator is slower than software, and gets one set of each family.
QUICK_SETS = {
    "software": list(SETS),
    "ntt": [name for name in SETS if "512" in name],
    "mlkem": ["ML-KEM-768"],
}
each_path = pytest.mark.parametrize("design", QUICK_SETS)


def harness_for(build, design):
    return harness(build, TABLE, loaded(design), "mlkem_run" if design == "mlkem" else "none")


def rounds(running, names):
    for index, name in enumerate(SETS):
        if name in names:
            yield from kem_round(running, index, name)


@each_path
def test_no_branch_or_address_depends_on_a_secret(design):
    with harness_for("valgrind", design) as running:
        assert len(list(rounds(running, QUICK_SETS[design]))) == 4 * len(QUICK_SETS[design])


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


@pytest.mark.parametrize(
    "build", ["plain", "sanitizers", "armhf", pytest.param("arm64", marks=long)]
)
@each_path
def test_each_build_agrees_and_leaves_its_stack_blank(build, design):
    with harness_for(build, design) as running:
        assert {each.stack_left for each in rounds(running, QUICK_SETS[design])} == {0}


@long
@pytest.mark.parametrize("build", ["valgrind", "plain", "sanitizers", *TRIPLETS])
@pytest.mark.parametrize("design", ["ntt", "mlkem"])
def test_every_set_in_the_fabric(build, design):
    served = [name for name in SETS if design in kem.PARAMETER_SETS[name].designs]
    with harness_for(build, design) as running:
        assert {each.stack_left for each in rounds(running, served)} == {0}


@pytest.mark.parametrize(
    ("design", "name"), [("ntt", "ML-KEM-512"), ("ntt", "NewHope512"), ("mlkem", "ML-KEM-768")]
)
@pytest.mark.parametrize("count", [8, pytest.param(300, marks=long)])
def test_a_damaged_response_never_gives_a_wrong_answer(design, name, count):
    rng, index, statuses = random.Random(count), list(SETS).index(name), set()
    with harness_for("sanitizers", design) as running:
        made = kem_round(running, index, name)[1].data
        running.tamper = spoiler(rng)
        for _ in range(count):
            sealed = running.run(ENCAPSULATE, index, rng=random.Random(1).randbytes)
            opened = running.run(DECAPSULATE, index, made[:-32])
            for outcome, right in ((sealed, made), (opened, made[-32:])):
                statuses.add(outcome.status)
                assert outcome.data == (
                    right if outcome.status == lib.STATUS_OK else bytes(len(right))
                )
    assert statuses == {lib.STATUS_OK, lib.STATUS_WRONG_RESULT}
