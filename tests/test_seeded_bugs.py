"""Twenty bugs, seeded one at a time in a copy of the tree: the tests must fail on each.

Only tests of behaviour count. Those that notice a stale bitstream or stale counts are left out.
"""

import os
import subprocess
import sys
from typing import NamedTuple

import pytest

from tests.common import ROOT, copy_tree

CORE = "tests/hdl/test_ternary_multiplier.py -k 6"
DESIGNS = "tests/hdl/test_designs.py -k lite"
SCHEME = "tests/test_bad_ciphertexts.py tests/test_scheme.py -k stream"
FAULTS = "tests/drivers/test_faults.py -k stream"


class Bug(NamedTuple):
    file: str
    sound: str
    broken: str
    caught_by: str


# fmt: off
BUGS = {
    "padding overwrites the wrapped copy": Bug(
        "operand_writer.v", "load_last && skew != 0 ? below_skew : 4'b1111", "4'b1111", CORE),
    "one block too many when M divides N": Bug(
        "term_sequencer.v", "block_end >= {1'b0, n}", "block_end > {1'b0, n}", CORE),
    "result FIFO overflows": Bug(
        "ternary_multiplier.v", "NEARLY_FULL = 6'd24", "NEARLY_FULL = 6'd30",
        "tests/hdl/test_ternary_multiplier.py -k 127"),
    "index N is accepted": Bug(
        "multiplier_commands.v", "[14:0] >= {4'd0, header_n}", "[14:0] > {4'd0, header_n}",
        DESIGNS),
    "a refused load leaves its slot valid": Bug(
        "multiplier_commands.v", "reset || (state == LOAD && slot)", "reset", DESIGNS),
    "the wipe skips the indices": Bug(
        "term_sequencer.v", "wipe || (index_valid && index_ready)", "index_valid && index_ready",
        "tests/hdl/test_wipe.py"),
    "write errors go unreported": Bug(
        "dma_writer.v", "acknowledged && response != 2'b00", "acknowledged && response == 2'b11",
        "tests/hdl/test_stream.py"),
    "the weight check wants one more two": Bug(
        "weight_check.v", "twos >= min_trits", "twos > min_trits",
        "tests/hdl/sves/test_weight_check.py"),
    "1024 is centred as -1024": Bug(
        "trit_recovery.v", "opened[10] && opened[9:0] != 0", "opened[10]",
        "tests/hdl/sves/test_trit_recovery.py"),
    "the re-encryption check skips a lane": Bug(
        "coefficient_path.v", "differs_3 != 0", "differs_3[2:0] != 0",
        "tests/test_bad_ciphertexts.py -k sves"),
    "the padding's first byte is unchecked": Bug(
        "scheme.c", "(i > salt + claimed)", "(i > salt + claimed + 1)", SCHEME),
    "a pair (2, 2) is accepted": Bug(
        "encoding.c", "return seen < 8;", "return seen < 16;", SCHEME),
    "the weight check wants one more zero": Bug(
        "scheme.c", "zeros >= params->dm0", "zeros > params->dm0", "tests/test_scheme.py -k own"),
    "the comparison skips the last word": Bug(
        "scheme.c", "i < words_for(n); i++) {\n        uint64_t", "i < n / 4; i++) {\n uint64_t",
        SCHEME),
    "the padding spills a byte late": Bug(
        "counter_hash.c", "+ 1 + 8 <= BLOCK_BYTES", "+ 8 <= BLOCK_BYTES",
        "tests/test_scheme.py -k own"),
    "a refill skips a bit": Bug(
        "generators.c", "pool->position = 0;", "pool->position = 1;", SCHEME),
    "any key of the set counts as loaded": Bug(
        "key.h", "key->fingerprint, NTRU_FINGERPRINT_BYTES) == 0", "key->fingerprint, 3) == 0",
        SCHEME),
    "a coefficient's high bits are unchecked": Bug(
        "multiply.c", "seen |= pairs[0] | pairs[1];", "seen |= pairs[0];", FAULTS),
    "a download during a call goes unnoticed": Bug(
        "fabric.c", "fabric->caller = NULL;\n    if (!is_ours(fabric))",
        "fabric->caller = NULL;\n    if (0)", FAULTS),
    "a refusal does not stop an sves batch": Bug(
        "sves_fabric.c", "*accepted == i && record", "record",
        "tests/test_bad_ciphertexts.py -k sves"),
}
# fmt: on


def source_of(bug, root):
    (path,) = [*root.glob(f"hdl/*/{bug.file}"), *root.glob(f"pynq_ntru/native/*/{bug.file}")]
    return path


def test_each_bug_still_fits_its_source():
    counts = {name: source_of(bug, ROOT).read_text().count(bug.sound) for name, bug in BUGS.items()}
    assert counts == dict.fromkeys(BUGS, 1)


@pytest.mark.long
@pytest.mark.parametrize("name", BUGS)
def test_the_tests_catch_it(name, tmp_path):
    bug, tree = BUGS[name], copy_tree(tmp_path / "tree")
    source = source_of(bug, tree)
    source.write_text(source.read_text().replace(bug.sound, bug.broken))

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tree)}
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=tree, env=environment, capture_output=True, text=True)

    assert run("setup.py", "build_ext", "--inplace").returncode == 0
    result = run("-m", "pytest", "-xq", f"--basetemp={tmp_path / 'run'}", *bug.caught_by.split())
    print(*(line for line in result.stdout.splitlines() if line.startswith(("FAILED", "ERROR "))))
    assert result.returncode == pytest.ExitCode.TESTS_FAILED, result.stdout[-2000:]
