"""The engine, packet by packet."""

import random

import pytest

import pynq_ntru as ntru
from tests.rsa.common import EVERY_M, loaded, multiply_cycles
from tests.rsa.packets import (
    header,
    load,
    multiply,
    numbers,
    product,
    request,
    sealed,
    store,
)

LOADS = [load(register, 5 + register, 2, 64) for register in range(3)]


def run(words, count=0, limbs=2, m=64):
    with loaded(m).call() as driver:
        return numbers(driver.exchange(words, count * limbs + 1, 1 << 22), limbs, m)


def awkward_number(rng, limbs, m):
    if rng.random() < 0.2:
        return 2 ** (m * limbs) - 1
    choices = [0, 1, 2**m - 1, 2**m - 2, 2 ** (m // 2) - 1, 2 ** (m - 1)]
    return sum(rng.choice([*choices, rng.getrandbits(m)]) << m * j for j in range(limbs))


@pytest.mark.parametrize("m", EVERY_M)
def test_random_programs_give_orups_very_limbs(m):
    """Any operation may follow any other, on the register that it has just written."""
    rng = random.Random(m)
    for limbs in [*range(2, 23), 2048 // m + 1]:
        few = rng.sample(range(48), 4)
        held = {register: awkward_number(rng, limbs, m) for register in few}
        program = [load(register, number, limbs, m) for register, number in held.items()]
        expected = []
        for kind in [*rng.choices("llmmmss", k=50), "s"]:
            target, a, b, modulus = rng.choices(few, k=4)
            if kind == "l":
                held[target] = awkward_number(rng, limbs, m)
                program.append(load(target, held[target], limbs, m))
            elif kind == "m":
                held[target] = product(held[a], held[b], held[modulus], limbs, m)
                program.append(multiply(target, a, b, modulus))
            else:
                expected.append(held[a])
                program.append(store(a))
        assert run(request(limbs, *program), len(expected), limbs, m) == expected, limbs


@pytest.mark.parametrize("limbs", [2, 17, 33])
def test_the_largest_product_fits_and_is_montgomerys(limbs):
    largest = 2 ** (64 * limbs) - 1
    for modulus in (largest >> 64, largest >> 128 << 64 | 1):
        inverse = pow(2, -64, modulus)
        program = load(0, largest, limbs, 64), load(1, inverse, limbs, 64), multiply(0, 0, 0, 1)
        (found,) = run(request(limbs, *program, store(0)), 1, limbs)
        assert (found << 64 * (limbs + 1)) % modulus == largest**2 % modulus


@pytest.mark.parametrize("m", EVERY_M)
def test_every_register_holds_the_longest_number_from_packet_to_packet(m):
    rng, limbs = random.Random(1), 2048 // m + 1
    held = [rng.getrandbits(m * limbs) for _ in range(48)]
    halves = range(24), range(24, 48)
    for half in halves:
        run(request(limbs, *(load(at, held[at], limbs, m) for at in half)), m=m)
    for half in halves:  # each more than the response's queue holds
        assert run(request(limbs, *map(store, half)), 24, limbs, m) == [held[at] for at in half]


@pytest.mark.parametrize("m", EVERY_M)
def test_a_multiplications_cycles(m):
    for limbs in (2, 9, 12, 13, 14, 17, 25, 2048 // m + 1):
        run(request(limbs, load(0, 1, limbs, m)), m=m)
        cycles = []
        for count in (1, 11):
            run(request(limbs, *[multiply(0, 0, 0, 0)] * count), m=m)
            cycles.append(loaded(m).last_cycles)
        assert cycles[1] - cycles[0] == 10 * multiply_cycles(limbs)


def with_bit(operation, bit):
    return request(2, *LOADS, [operation[0] | 1 << bit])


GOOD = request(2, *LOADS, multiply(3, 0, 1, 2))
MALFORMED = {
    "BAD_HEADER": [
        *(sealed([header(2, 0) ^ 1 << bit]) for bit in [*range(16), *range(24, 32), 48, 63]),
        *(sealed([header(limbs, 0)]) for limbs in (0, 1, 34, 255)),
        [0],
    ],
    "BAD_OPERATION": [
        request(2, [0]),
        *(with_bit(multiply(3, 0, 1, 2), bit) for bit in [2, 7, 14, 15, 22, 30, 38, 40, 63]),
        *(request(2, *LOADS, multiply(*(48 * (i == at) for i in range(4)))) for at in range(4)),
        request(2, load(63, 0, 2, 64)),
    ],
    "NO_OPERAND": [
        request(2, *LOADS, store(3)),
        *(
            request(2, *LOADS, multiply(3, *sources))
            for sources in [(3, 1, 2), (0, 3, 2), (0, 1, 3)]
        ),
    ],
    "TOO_SHORT": [
        *(GOOD[:length] for length in range(1, len(GOOD))),
        sealed([header(2, 65535), *LOADS[0]]),
    ],
    "TOO_LONG": [[*GOOD, 0], [*GOOD, *GOOD * 20]],
    "BAD_CHECKSUM": [[*GOOD[:-1], GOOD[-1] ^ 1], [*GOOD[:2], GOOD[2] ^ 1 << 63, *GOOD[3:]]],
}


@pytest.mark.parametrize("refusal", MALFORMED)
def test_a_malformed_request_is_refused_and_the_next_works(refusal):
    for words in MALFORMED[refusal]:
        loaded().soft_reset()
        with pytest.raises(ntru.OverlayError, match=f"was reset.*{refusal}"):
            run(words)
        assert run(request(2, LOADS[1], store(1)), 1) == [6]


@pytest.mark.parametrize(
    "forget",
    [lambda: loaded().soft_reset(), lambda: loaded().wipe(), lambda: run(request(3))],
    ids=["reset", "wipe", "other limbs"],
)
def test_what_empties_the_registers(forget):
    run(request(2, *LOADS))
    assert run(request(2, store(2)), 1) == [7]
    forget()
    with pytest.raises(ntru.OverlayError, match="NO_OPERAND"):
        run(request(2, store(2)), 1)
