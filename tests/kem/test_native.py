"""The C of NTRU-HPS, NTRU-HRSS and ntru-pke under Valgrind, the sanitizers and qemu."""

import random

import pytest

from pynq_ntru import kem, pke
from pynq_ntru.native import lib
from tests.common import flip, loaded
from tests.kem.harness import (
    DECAPSULATE,
    DECRYPT,
    ENCAPSULATE,
    ENCRYPT,
    GENERATE,
    LEAK,
    HarnessError,
    harness,
    kem_round,
    spoiler,
)

SETS = [name for name, params in kem.PARAMETER_SETS.items() if "stream" in params.designs]
BUILDS = ["plain", "sanitizers", "armhf", pytest.param("arm64", marks=pytest.mark.long)]
each_path = pytest.mark.parametrize("design", ["software", "stream"])


def pke_round(running, index, name):
    keys = pke.generate_keypair(name, rng=random.Random(0).randbytes)
    message = bytes(range(keys.params.max_message_bytes))
    ciphertext = pke.encrypt(message, keys.public, rng=random.Random(1).randbytes)
    outcomes = [
        running.run(GENERATE, index, rng=random.Random(0).randbytes),
        running.run(ENCRYPT, index, message, random.Random(1).randbytes),
        running.run(DECRYPT, index, ciphertext),
        running.run(DECRYPT, index, flip(ciphertext, 99)),
    ]
    assert [outcome.data for outcome in outcomes] == [keys.to_bytes(), ciphertext, message, b""]
    return outcomes


SCHEMES = {"ntrukem_scheme": (SETS, kem_round), "pke": (pke.PARAMETER_SETS, pke_round)}


@each_path
def test_no_branch_or_address_depends_on_a_secret(design):
    with harness("valgrind", "ntrukem_scheme", loaded(design)) as running:
        for index, name in enumerate(SETS):
            assert len(kem_round(running, index, name)) == 4


def test_valgrind_sees_a_leak_of_the_private_key():
    with (
        pytest.raises(HarnessError, match=r"uninitialised value[^\n]*\n[^\n]* leak "),
        harness("valgrind", "ntrukem_scheme") as running,
    ):
        running.run(GENERATE, rng=random.Random(0).randbytes)
        running.run(LEAK)


@each_path
@pytest.mark.parametrize("table", SCHEMES)
@pytest.mark.parametrize("build", BUILDS)
def test_each_build_agrees_and_leaves_its_stack_blank(build, table, design):
    names, one_round = SCHEMES[table]
    with harness(build, table, loaded(design)) as running:
        for index, name in enumerate(names):
            if design == "software" or index == len(names) - 1:
                assert [each.stack_left for each in one_round(running, index, name)] == [0] * 4


def test_a_stack_that_is_not_erased_is_noticed():
    with harness("plain", "ntrukem_scheme", keep_stack=True) as running:
        assert min(each.stack_left for each in kem_round(running, 0, SETS[0])) > 16_000


@pytest.mark.parametrize("table", SCHEMES)
@pytest.mark.parametrize("rounds", [40, pytest.param(2000, marks=pytest.mark.long)])
def test_hostile_ciphertexts_and_responses(table, rounds):
    rng, (names, one_round) = random.Random(rounds), SCHEMES[table]
    seals, opens = (ENCRYPT, DECRYPT) if table == "pke" else (ENCAPSULATE, DECAPSULATE)
    statuses = set()
    with harness("sanitizers", table, loaded("stream")) as running:
        made = one_round(running, 0, next(iter(names)))[1].data
        ciphertext = made if table == "pke" else made[:-32]
        for _ in range(rounds):
            running.tamper = spoiler(rng) if rng.randrange(2) else bytes
            noise = ciphertext[:1] + rng.randbytes(len(ciphertext) - 2) + bytes(1)
            given = rng.choice([ciphertext, flip(ciphertext, rng.randrange(4800)), noise])
            statuses.add(running.run(opens, 0, given).status)
            statuses.add(
                running.run(seals, 0, rng.randbytes(rng.randrange(34)), rng.randbytes).status
            )
    expected = {lib.STATUS_OK, lib.STATUS_WRONG_RESULT}
    assert statuses == expected | ({lib.STATUS_REJECTED} if table == "pke" else set())
