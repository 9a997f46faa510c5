"""The C layer under AddressSanitizer and UBSan. harness/ holds the program that drives it."""

import os
import subprocess
from pathlib import Path

import pytest

from pynq_ntru import PARAMETER_SETS
from pynq_ntru.ntru.libntru.library import PATH_VARIABLE, SONAME
from tools.arm_sysroot import NATIVE, native_files

HARNESS = Path(__file__).parent / "harness"
FLAGS = "-O2 -g -std=gnu11 -D_GNU_SOURCE -Wall -Wextra -Werror"
SANITIZERS = "-fsanitize=address,undefined -fno-sanitize-recover=all"

MUST_REACH = {
    *PARAMETER_SETS,
    *("stock", "software", "lite", "stream", "sves", "sves_cramped", "sves_array"),
    *("no_flaw", "unbalanced", "too_long", "dirty_padding", "bad_trit_pair", "last_trit"),
    *("wrong_blinding", "dirty_tail", "flipped_bit", "nudged_coefficient", "fools_libntru"),
    *("ok", "rejected", "no_randomness", "interrupted", "timeout", "fabric_fault"),
    *("wrong_result", "replaced", "no_memory"),
}


@pytest.fixture(scope="module")
def harness(tmp_path_factory):
    program = tmp_path_factory.mktemp("fuzz") / "harness"
    sources = [*native_files("ntru"), *HARNESS.glob("*.c")]
    flags = [*FLAGS.split(), *SANITIZERS.split(), f"-I{NATIVE}"]
    subprocess.run(["gcc", *flags, *sources, "-ldl", "-o", program], check=True)
    return program


@pytest.mark.parametrize(
    ("seed", "inputs"), [(1, 30_000), pytest.param(2, 1_000_000, marks=pytest.mark.long)]
)
def test_hostile_ciphertexts_and_fabrics(harness, seed, inputs):
    library = os.environ.get(PATH_VARIABLE) or SONAME
    run = subprocess.run(
        [harness, library, str(seed), str(inputs), *PARAMETER_SETS], capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    outcomes = {name: int(count) for name, count in map(str.split, run.stdout.splitlines())}
    print(outcomes)
    assert outcomes["inputs"] >= inputs
    assert MUST_REACH - outcomes.keys() == set()
