"""The packets' C under Valgrind, the sanitizers and qemu, with the RTL's responses."""

import random

import pytest

from pynq_ntru import kem
from pynq_ntru.native import lib
from pynq_ntru.native.kem_jobs import SCHEMES
from tests.kem.harness import DECAPSULATE, ENCAPSULATE, harness, kem_round, spoiler

NAME = "ML-KEM-768"
INDEX = next(i for i in range(len(SCHEMES)) if lib.lattice_scheme(i) == SCHEMES[NAME])


def running(build, overlay):
    return harness(build, "lattice_scheme", overlay, "mlkem_run")


def test_no_branch_or_address_depends_on_a_secret(overlay):
    with running("valgrind", overlay) as program:
        assert len(kem_round(program, INDEX, NAME)) == 4


@pytest.mark.parametrize("build", ["plain", "armhf", pytest.param("arm64", marks=pytest.mark.long)])
def test_each_build_agrees(build, overlay):
    with running(build, overlay) as program:
        assert [each.stack_left for each in kem_round(program, INDEX, NAME)] == [0] * 4


def test_a_spoilt_response_is_never_taken_for_a_result(overlay):
    rng, statuses = random.Random(1), set()
    private = kem.generate_keypair(NAME, rng=random.Random(0).randbytes).private
    with running("sanitizers", overlay) as program:
        made = kem_round(program, INDEX, NAME)[1].data
        program.tamper = spoiler(rng)
        for _ in range(20):
            noise = rng.randbytes(len(made) - 32)
            for outcome, right in (
                (program.run(ENCAPSULATE, INDEX, rng=random.Random(1).randbytes), made),
                (program.run(DECAPSULATE, INDEX, noise), kem.decapsulate(noise, private)),
            ):
                statuses.add(outcome.status)
                assert outcome.data == right or outcome.status != lib.STATUS_OK
    assert statuses == {lib.STATUS_OK, lib.STATUS_WRONG_RESULT}
