"""The stored counts of the schemes other than NTRUEncrypt, and the model over them."""

import pytest

from pynq_ntru import kem, pke
from pynq_ntru.study.counts import DIGEST_PREFIX, FUNCTIONS_PREFIX, Counts
from pynq_ntru.study.schemes import COUNTS_FOLDER, Call, counted_call
from tests.common import ROOT
from tools import scheme_tables
from tools.counting.schemes.group import find_group, group_names

NTRU_SETS = [name for name, params in kem.PARAMETER_SETS.items() if "stream" in params.designs]
MISSED = pytest.mark.xfail(strict=True, reason="docs/pke.md says why")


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


def gain(name, operation):
    accelerated = counted_call(name, operation, "stream")
    assert (accelerated.m, accelerated.counts.multiplication) == (64, 0)
    return counted_call(name, operation).microseconds() / accelerated.microseconds(125)


@pytest.mark.parametrize("name", NTRU_SETS)
def test_the_mechanisms_targets(name):
    assert gain(name, "encapsulate") >= 2
    assert gain(name, "decapsulate") >= 3
    assert gain(name, "generate") > 1


@pytest.mark.parametrize("name", pke.PARAMETER_SETS)
@pytest.mark.parametrize(
    ("operation", "share"),
    [("encrypt", 0.8), pytest.param("decrypt", 0.8, marks=MISSED), ("decrypt", 0.66)],
)
def test_ntru_pke_nears_amdahls_limit(name, operation, share):
    assert gain(name, operation) >= share * counted_call(name, operation).amdahl_limit


def test_the_pages_have_the_models_figures():
    for page, table in scheme_tables.tables().items():
        assert table in (ROOT / "docs" / page).read_text(), "run `python -m tools.scheme_tables`"
