"""The stored instruction counts."""

import shutil

import pytest

from pynq_ntru.ntru.designs import DESIGNS
from pynq_ntru.study import counts
from pynq_ntru.study.counts import FROM_PYTHON, GENERATE, STOCK, TUNED, Counts, counts_of
from pynq_ntru.study.workload import OPERATIONS
from tools.counting import sources

PATHS = list(dict.fromkeys(design.counted_path for design in DESIGNS.values()))
each_arch = pytest.mark.parametrize("arch", ["armhf", "arm64"])


def digest():
    return sources.current_digest("ntru", counts.counted_functions())


def test_they_were_taken_from_the_code_as_it_is_now():
    assert counts.counted_sources() == digest(), "a call's code has changed: run `make counts`"


def test_a_change_to_the_python_of_a_call_is_noticed_and_no_other(tmp_path, monkeypatch):
    before = digest()
    for file in {function.partition(":")[0] for function in counts.counted_functions()}:
        (tmp_path / "pynq_ntru" / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(sources.ROOT / "pynq_ntru" / file, tmp_path / "pynq_ntru" / file)
    monkeypatch.setattr(sources, "ROOT", tmp_path)
    scheme = tmp_path / "pynq_ntru/ntru/scheme.py"
    scheme.write_text(scheme.read_text() + "\n\ndef unused():\n    pass\n")
    assert digest() == before
    scheme.write_text(scheme.read_text().replace("def decrypt_many(", "def decrypt_many(more,"))
    assert digest() != before


@each_arch
def test_each_path_does_the_work_that_it_should(arch, params):
    for operation, products in (("encrypt", 1), ("decrypt", 2)):
        stock, tuned, lite, stream, sves, array = paths = [
            counts_of(arch, path, params.name, operation) for path in (STOCK, TUNED, *PATHS)
        ]
        # libntru adds two or four coefficients at a time, in a handful of instructions.
        assert 3 < stock.multiplication / (products * params.n * params.weight) < 8
        assert tuned.multiplication == pytest.approx(stock.multiplication, rel=1e-3)
        assert lite.multiplication == stream.multiplication == sves.multiplication == 0
        assert stock.hashing > tuned.hashing == lite.hashing == stream.hashing > sves.hashing == 0
        assert stream.uncached_loads >= products * params.n / 4
        assert lite.uncached_loads == 0 < sves.uncached_loads == array.uncached_loads
        assert (lite.transfers, stream.transfers, sves.transfers) == (products, products, 1)
        assert {each.getrandom_calls for each in paths} == {int(operation == "encrypt")}


@each_arch
@pytest.mark.parametrize("design", PATHS)
def test_a_call_from_python_stays_lean(arch, design, params):
    for operation in OPERATIONS:
        call = counts_of(arch, design, params.name, operation, FROM_PYTHON)
        assert 1000 < call.python_instructions <= 12_000
        assert 2 <= call.all_system_calls <= 4, "taking the lock and giving it back are two"
        assert 10 < call.bytecodes <= 150


@each_arch
def test_making_keys_is_work_for_c(arch, params):
    call = counts_of(arch, STOCK, params.name, GENERATE, FROM_PYTHON)
    assert 0 < call.python_instructions / (call.python_instructions + call.instructions) < 0.1


@pytest.mark.parametrize(
    ("batch", "python", "c", "misses"),
    [(1, 7, 9, 0), (2, 120, 250, 6), (6, 160, 650, 18), (15, 250, 1650, 60), (40, 500, 4500, 160)],
)
def test_other_batches_lie_between_those_that_were_counted(batch, python, c, misses, monkeypatch):
    counted = {1: (7, 9, 500), 2: (120, 250, 506), 10: (200, 1050, 530), 20: (300, 2250, 578)}
    calls = {
        size: Counts(python_instructions=a, other=b, cache_misses=cold)
        for size, (a, b, cold) in counted.items()
    }
    point = ("armhf", "sves", "set", "encrypt", FROM_PYTHON)
    monkeypatch.setattr(counts, "_calls", lambda: {(*point, counts.WHOLE): calls})
    found = counts_of(*point, batch)
    assert (found.python_instructions, found.other, found.cache_misses) == (python, c, misses)
