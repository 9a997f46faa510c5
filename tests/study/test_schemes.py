"""The stored counts of the schemes other than NTRUEncrypt, and the model over them."""

from itertools import product

import pytest

from pynq_ntru import pke
from pynq_ntru.study.counts import DIGEST_PREFIX, FUNCTIONS_PREFIX, Counts
from pynq_ntru.study.openssl_counts import OPERATIONS
from pynq_ntru.study.schemes import COUNTS_FOLDER, Call, counted_call
from tests.common import ROOT
from tools import scheme_tables
from tools.counting.schemes.group import find_group, group_names
from tools.scheme_tables import MLKEM_CLOCK_MHZ, baselines_us, sets_of


def missed(*case, page):
    return pytest.param(*case, marks=pytest.mark.xfail(strict=True, reason=f"{page} says why"))


@pytest.mark.parametrize("name", group_names())
def test_they_were_taken_from_the_code_as_it_is_now(name):
    digest, functions, *_ = (COUNTS_FOLDER / f"{name}.csv").read_text().splitlines()
    ran = functions.removeprefix(FUNCTIONS_PREFIX).split()
    advice = f"run `python -m tools.counting.schemes {name}`"
    assert digest == DIGEST_PREFIX + find_group(name).digest(ran), advice


def test_work_is_hidden_only_by_its_own_transfer():
    long, short = Counts(other=702 * 50), Counts(other=702 * 4)  # 50 and 4 microseconds
    call = Call(1, 2000, Counts(other=702 * 100), ((1000, long), (1000, short)))
    assert call.microseconds(100) == pytest.approx(100 + 20 - 10 - 4)
    assert Call(0, 0, Counts(multiplication=30, other=10), ()).amdahl_limit == pytest.approx(4)


def gain(name, operation, design="stream", m=64):
    accelerated = counted_call(name, operation, design)
    assert (accelerated.m, accelerated.counts.multiplication) == (m, 0)
    return counted_call(name, operation).microseconds() / accelerated.microseconds(125)


@pytest.mark.parametrize("name", sets_of("stream"))
def test_the_mechanisms_targets(name):
    assert gain(name, "encapsulate") >= 2
    assert gain(name, "decapsulate") >= 3
    assert gain(name, "generate") > 1


@pytest.mark.parametrize("name", pke.PARAMETER_SETS)
@pytest.mark.parametrize(
    ("operation", "share"),
    [("encrypt", 0.8), missed("decrypt", 0.8, page="docs/pke.md"), ("decrypt", 0.66)],
)
def test_ntru_pke_nears_amdahls_limit(name, operation, share):
    assert gain(name, operation) >= share * counted_call(name, operation).amdahl_limit


def shares_through_ntt():
    for case in product(sets_of("ntt"), OPERATIONS):
        if case in (("ML-KEM-768", "encapsulate"), ("ML-KEM-1024", "encapsulate")):
            yield from (missed(*case, 0.8, page="docs/lattice.md"), (*case, 0.78))
        else:
            yield *case, 0.8


@pytest.mark.parametrize(("name", "operation", "share"), list(shares_through_ntt()))
def test_the_ntt_overlay_nears_amdahls_limit(name, operation, share):
    assert gain(name, operation, "ntt", 4) >= share * counted_call(name, operation).amdahl_limit


@pytest.mark.parametrize(
    ("operation", "factor"),
    [
        *(missed(operation, 10, page="docs/mlkem.md") for operation in OPERATIONS),
        *(("generate", 6), ("encapsulate", 3.8), ("decapsulate", 8)),
        *(("encapsulate to a new key", 4.3), ("encapsulate 100", 5.5), ("decapsulate 100", 10)),
    ],
)
def test_ml_kem_768_beats_the_faster_software(operation, factor):
    call = counted_call("ML-KEM-768", operation, "mlkem")
    assert call.counts.multiplication == 0
    assert min(baselines_us("ML-KEM-768", operation)) >= factor * call.microseconds(MLKEM_CLOCK_MHZ)


def test_the_pages_have_the_models_figures():
    for (page, _), table in scheme_tables.tables().items():
        assert table in (ROOT / "docs" / page).read_text(), "run `python -m tools.scheme_tables`"
