"""Bugs, seeded one at a time in a copy of the tree. Each names the test that must catch it.

That test must pass without the bug, and with it must fail in the way that the bug explains.
"""

import re
import shutil
from typing import NamedTuple

import pytest

from tests.common import ROOT, copy_tree
from tests.verdicts import PASSED, run_python, verdict

WRONG_ANSWER = r"(AssertionError: |assert )"
NOT_REFUSED = r"Failed: DID NOT RAISE"

CORE = "test_ternary_multiplier.py::test_ternary_multiplier[6-13]"
DESIGN = "test_designs.py::test_design[lite-8]"
EACH_CHECK = "test_bad_ciphertexts.py::test_each_check_alone[stream-EES401EP1]"
COMPARISON = "test_bad_ciphertexts.py::test_the_comparison_covers_every_lane_and_both_ends"
OWN_SCHEME = "test_scheme.py::test_every_message_length_in_our_own_scheme"


class Bug(NamedTuple):
    file: str  # files are found by name, in whichever folder
    sound: str
    broken: str
    caught_by: str
    symptom: str = WRONG_ANSWER  # how the error's message begins


# fmt: off
BUGS = {
    "padding overwrites the wrapped copy": Bug(
        "operand_writer.v", "load_last && skew != 0 ? below_skew : 4'b1111", "4'b1111", CORE),
    "one block too many when M divides N": Bug(
        "term_sequencer.v", "block_end >= {1'b0, n}", "block_end > {1'b0, n}", CORE),
    "result FIFO overflows": Bug(
        "ternary_multiplier.v", "NEARLY_FULL = 6'd24", "NEARLY_FULL = 6'd30",
        "test_ternary_multiplier.py::test_ternary_multiplier[127-11]"),
    "index N is accepted": Bug(
        "multiplier_commands.v", "[14:0] >= {4'd0, header_n}", "[14:0] > {4'd0, header_n}",
        DESIGN),
    "a refused load leaves its slot valid": Bug(
        "multiplier_commands.v", "reset || (state == LOAD && slot)", "reset", DESIGN),
    "4096 is taken for 8192": Bug(
        "multiplier_commands.v", "<< doublings)", "<< {|doublings, 1'b0})", DESIGN),
    "the wipe skips the indices": Bug(
        "term_sequencer.v", "wipe || (index_valid && index_ready)", "index_valid && index_ready",
        "test_wipe.py::test_wipe[lite]"),
    "write errors go unreported": Bug(
        "dma_writer.v", "acknowledged && response != 2'b00", "acknowledged && response == 2'b11",
        "test_stream.py::test_stream[8]"),
    "the weight check wants one more two": Bug(
        "weight_check.v", "twos >= min_trits", "twos > min_trits",
        "test_weight_check.py::test_weight_check"),
    "1024 is centred as -1024": Bug(
        "trit_recovery.v", "opened[10] && opened[9:0] != 0", "opened[10]",
        "test_trit_recovery.py::test_trit_recovery"),
    "the re-encryption check skips a lane": Bug(
        "coefficient_path.v", "differs_3 != 0", "differs_3[2:0] != 0",
        f"{COMPARISON}[sves-EES401EP1]", NOT_REFUSED),
    "the padding's first byte is unchecked": Bug(
        "ntru/scheme.c", "(i > salt + claimed)", "(i > salt + claimed + 1)",
        EACH_CHECK, NOT_REFUSED),
    "a pair (2, 2) is accepted": Bug(
        "ntru/encoding.c", "return seen < 8;", "return seen < 16;", EACH_CHECK, NOT_REFUSED),
    "the weight check wants one more zero": Bug(
        "ntru/scheme.c", "zeros >= params->dm0", "zeros > params->dm0", OWN_SCHEME),
    "the comparison skips the last word": Bug(
        "ntru/scheme.c", "i < words_for(n); i++) {\n        uint64_t",
        "i < n / 4; i++) {\n uint64_t",
        f"{COMPARISON}[stream-EES401EP1]", NOT_REFUSED),
    "the padding spills a byte late": Bug(
        "counter_hash.c", "+ 1 + 8 <= BLOCK_BYTES", "+ 8 <= BLOCK_BYTES", OWN_SCHEME),
    "a refill skips a bit": Bug(
        "generators.c", "pool->position = 0;", "pool->position = 1;",
        "test_scheme.py::test_index_bits_running_out[stream]"),
    "any key of the set counts as loaded": Bug(
        "key.h", "key->fingerprint, NTRU_FINGERPRINT_BYTES) == 0", "key->fingerprint, 3) == 0",
        "test_scheme.py::test_keys_take_turns[stream]"),
    "a coefficient's high bits are unchecked": Bug(
        "ntru/multiply.c", "seen |= pairs[0] | pairs[1];", "seen |= pairs[0];",
        "drivers/test_faults.py::test_flipped_result_bit[stream-multiply]"),
    "a download during a call goes unnoticed": Bug(
        "fabric.c", "cleared == STATUS_REPLACED ? cleared : status", "status",
        "drivers/test_faults.py::test_a_wrong_result_after_a_download_is_blamed_on_the_download",
        r"[\w.]+OverlayError: the fabric gave a wrong result"),
    "a refusal does not stop an sves batch": Bug(
        "sves_fabric.c", "!accepted[i] && !ntru_batch_skips(batch)", "false",
        "test_bad_ciphertexts.py::test_a_batch_says_which[sves]", NOT_REFUSED),
    "a cached response is read without invalidating it": Bug(
        "cached_buffer.c", "buffer->invalidate(buffer->context)", "buffer",
        "test_array_caches.py::test_loading_goes_through_both_caches",
        r".*FailedCheckError: .*wrong result"),
    "a cached buffer is erased only in the cache": Bug(
        "cached_buffer.c", "buffer->dirty = true;", "",
        "test_array_faults.py::test_a_flipped_response_bit_is_never_a_result[encrypt]"),
    "attempts after a lost bet are kept": Bug(
        "array_encrypt.c", "spent = min(spent, i + 1);", "continue;",
        "test_array_batches.py::test_a_failure_moves_every_later_salt_as_in_libntru"),
}
# fmt: on


def source_of(bug, tree):
    (path,) = [*(tree / "hdl").rglob(bug.file), *(tree / "pynq_ntru").rglob(bug.file)]
    return path


def locate(test):
    """The file of a test, and the rest of its name."""
    file, name = test.split("::")
    (path,) = (ROOT / "tests").rglob(file)
    return path, name


def verdict_of(test, tree, work):
    path, name = locate(test)
    return verdict(tree, f"{path.relative_to(ROOT)}::{name}", work)


def build(tree):
    result = run_python(tree, "setup.py", "build_ext", "--inplace")
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("bug", BUGS.values(), ids=BUGS)
def test_the_bug_still_fits_its_source_and_its_test(bug):
    assert source_of(bug, ROOT).read_text().count(bug.sound) == 1
    path, name = locate(bug.caught_by)
    assert f"def {name.split('[')[0]}(" in path.read_text()


@pytest.fixture(scope="module")
def sound_tree(tmp_path_factory):
    tree = copy_tree(tmp_path_factory.mktemp("sound") / "tree")
    build(tree)
    return tree


@pytest.mark.long
@pytest.mark.parametrize("test", sorted({bug.caught_by for bug in BUGS.values()}))
def test_control_passes_without_a_bug(test, sound_tree, tmp_path):
    assert verdict_of(test, sound_tree, tmp_path) == PASSED


@pytest.mark.long
@pytest.mark.parametrize("bug", BUGS.values(), ids=BUGS)
def test_the_bug_is_caught(bug, sound_tree, tmp_path):
    tree, in_c = tmp_path / "tree", not bug.file.endswith(".v")
    if in_c:
        copy_tree(tree)
    else:
        shutil.copytree(sound_tree, tree)
    source = source_of(bug, tree)
    source.write_text(source.read_text().replace(bug.sound, bug.broken))
    if in_c:
        build(tree)
    found = verdict_of(bug.caught_by, tree, tmp_path)
    assert re.match(bug.symptom, found), found


def test_only_a_test_that_ran_gives_a_verdict(tmp_path):
    def outcome(code):
        (tmp_path / "test_it.py").write_text(code)
        return verdict(tmp_path, "test_it.py", tmp_path)

    assert re.match(WRONG_ANSWER, outcome("def test(): assert 1 == 2"))
    assert not re.match(WRONG_ANSWER, outcome("def test(): import no_such_module"))
    for code in "import no_such_module", "def test(no_such_fixture): pass":
        with pytest.raises(RuntimeError, match="did not run"):
            outcome(code)
