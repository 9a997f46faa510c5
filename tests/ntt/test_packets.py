"""The engine's instructions and refusals, as raw packets."""

import random

import numpy as np
import pytest

import pynq_ntru as ntru
from pynq_ntru.ntt.packets import Operation as Op
from pynq_ntru.ntt.requests import header, instruction, load, request, sealed
from pynq_ntru.ntt.ring import ENGINE_RINGS, Ring
from tests.ntt.definitions import compressed, packed

each_ring = pytest.mark.parametrize("ring", ENGINE_RINGS, ids=lambda ring: f"{ring.n}-{ring.q}")
each_modulus = pytest.mark.parametrize("q", [3329, 7681, 12289])
RAMP = np.arange(256)
STORE_0 = instruction(Op.STORE)


def check(fpga, n, q, program, expected):
    with fpga.call() as driver:
        answer = driver.exchange(request(n, q, program), len(expected) + 1, 500_000)
    assert answer.tolist() == sealed(expected)


def assert_refused(fpga, words, refusal):
    with fpga.call() as driver, pytest.raises(ntru.OverlayError, match=f"; {refusal}$"):
        driver.exchange(words, 1000, 10_000)
    check(fpga, 256, 3329, [*load(0, RAMP), STORE_0], packed(RAMP, 16))


def slot_count(ring):
    return 31 if ring.q == 3329 else 8192 // ring.n


def random_step(ring, slots, rng):
    """An instruction on few slots, so that they often coincide. Gives its words and its answer."""
    target, a, b, c = rng.choices(list(slots), k=4)
    operation, q = rng.choice(list(Op)[1:]), ring.q
    if operation == Op.LOAD:
        values = np.frombuffer(rng.randbytes(2 * ring.n), "<u2").astype(int)
        slots[target] = values % q
        return load(target, values), []
    if operation == Op.STORE:
        return [instruction(operation, a=a)], packed(slots[a], 16)
    if operation == Op.PACK:
        bits = rng.randint(1, 14)
        return [instruction(operation, a=a, b=bits)], packed(slots[a], bits)
    if operation == Op.COMPRESS:
        bits = rng.randint(1, 11)
        answer = packed(compressed(slots[a], bits, q), bits)
        slots[target] = (slots[a] << bits) % q
        return [instruction(operation, target, a, bits)], answer
    operands, compute = {
        Op.FORWARD: ([a], ring.transform),
        Op.INVERSE: ([a], ring.inverse_transform),
        Op.ADD: ([a, b], np.add),
        Op.SUBTRACT: ([a, b], np.subtract),
        Op.MULTIPLY: ([a, b], ring.pointwise_product),
        Op.MULTIPLY_ADD: ([a, b, c], lambda x, y, z: ring.pointwise_product(x, y) + z),
    }[operation]
    slots[target] = compute(*(slots[each] for each in operands)) % q
    return [instruction(operation, target, *operands)], []


@each_ring
def test_random_programs(fpga, ring):
    rng = random.Random(ring.n + ring.q)
    slots = dict.fromkeys([0, 1, slot_count(ring) - 1], np.arange(ring.n))
    check(fpga, ring.n, ring.q, [word for slot in slots for word in load(slot, slots[0])], [])
    for _ in range(8):
        steps = [random_step(ring, slots, rng) for _ in range(25)]
        steps += [([instruction(Op.STORE, a=slot)], packed(slots[slot], 16)) for slot in slots]
        program, expected = ([word for step in steps for word in step[i]] for i in (0, 1))
        check(fpga, ring.n, ring.q, program, expected)


@each_ring
def test_every_slot_is_its_own_and_a_long_response_waits_for_room(fpga, ring):
    values = np.random.default_rng(1).integers(ring.q, size=(slot_count(ring), ring.n))
    program = [word for slot, each in enumerate(values) for word in load(slot, each)]
    program += [instruction(Op.STORE, a=slot) for slot in range(len(values))]
    check(fpga, ring.n, ring.q, program, packed(values.ravel(), 16))


@each_modulus
def test_a_load_reduces_every_16_bit_number(fpga, q):
    for values in np.arange(1 << 16).reshape(4, 64, 256):
        program = [word for each in values for word in (*load(0, each), STORE_0)]
        check(fpga, 256, q, program, packed(values.ravel() % q, 16))


@each_modulus
def test_every_value_is_compressed_to_every_width(fpga, q):
    program, expected = [], []
    for values in np.arange(q + 255).reshape(-1, 256) % q:
        program += load(0, values)
        for bits in range(1, 12):
            program.append(instruction(Op.COMPRESS, 1, 0, bits))
            expected += packed(compressed(values, bits, q), bits)
        if len(expected) > 7000:
            check(fpga, 256, q, program, expected)
            program, expected = [], []
    check(fpga, 256, q, program, expected)


@pytest.mark.parametrize(
    "word",
    [
        *(header(n, 12289) for n in (0, 128, 257, 768, 2048)),
        *(header(256, q) for q in (0, 3328, 12289 + 2**14)),
        *(header(n, q) for n in (512, 1024) for q in (3329, 7681)),
        *(header(256, 3329) ^ 1 << bit for bit in (32, 47, 48, 63)),
    ],
    ids=hex,
)
def test_bad_headers(fpga, word):
    assert_refused(fpga, sealed([word, *load(0, RAMP), Op.END]), "BAD_HEADER")


@pytest.mark.parametrize(
    ("n", "q", "word"),
    [
        *((256, 7681, operation) for operation in (11, 15, 16, 128)),
        *((256, 7681, Op.ADD | 1 << bit) for bit in (13, 21, 29, 37, 40, 63)),
        (256, 7681, instruction(Op.END, target=1)),
        (256, 7681, instruction(Op.LOAD, a=1)),
        (256, 7681, instruction(Op.STORE, target=1)),
        (256, 7681, instruction(Op.FORWARD, b=1)),
        (256, 7681, instruction(Op.MULTIPLY, c=1)),
        *((256, 7681, instruction(Op.PACK, b=bits)) for bits in (0, 15, 17)),
        *((256, 7681, instruction(Op.COMPRESS, b=bits)) for bits in (0, 12)),
        *(
            (n, q, instruction(Op.MULTIPLY_ADD, **{field: slot}))
            for n, q, slot in ((256, 3329, 31), (512, 12289, 16), (1024, 12289, 8))
            for field in ("target", "a", "b", "c")
        ),
    ],
)
def test_bad_instructions(fpga, n, q, word):
    assert_refused(fpga, request(n, q, [*load(0, range(n)), word]), "BAD_INSTRUCTION")


@pytest.mark.parametrize("field", "abc")
def test_an_empty_slot_cannot_be_read(fpga, field):
    program = [*load(0, RAMP), instruction(Op.MULTIPLY_ADD, **{field: 9})]
    fpga.soft_reset()
    assert_refused(fpga, request(256, 3329, program), "EMPTY_SLOT")


@pytest.mark.parametrize("other", [Ring(256, 7681), Ring(512, 12289), "soft_reset", "wipe"])
def test_what_empties_the_slots(fpga, other):
    check(fpga, 256, 12289, load(0, RAMP), [])
    check(fpga, 256, 12289, [STORE_0], packed(RAMP, 16))
    if isinstance(other, Ring):
        check(fpga, other.n, other.q, [], [])
    else:
        getattr(fpga, other)()
    assert_refused(fpga, request(256, 12289, [STORE_0]), "EMPTY_SLOT")


def test_damaged_packets(fpga):
    words = request(256, 7681, [*load(0, RAMP), instruction(Op.FORWARD), STORE_0])
    for length in 1, 2, 3, 65, 66, 67, 68, 69:
        assert_refused(fpga, words[:length], "TOO_SHORT")
    for extra in [0], words * 3:
        assert_refused(fpga, words + extra, "TOO_LONG")
    for place, bit in (2, 0), (30, 63), (69, 17):
        damaged = [word ^ (i == place) << bit for i, word in enumerate(words)]
        assert_refused(fpga, damaged, "BAD_CHECKSUM")
