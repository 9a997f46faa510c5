"""The engine under raw packets, sound and malformed."""

import numpy as np
import pytest

from pynq_ntru import kem
from pynq_ntru.hardware.registers import OFFSETS
from tests.lattice.ml_kem import ORACLE, Q, case, packed, seeded
from tests.mlkem.packets import (
    DECAPSULATE,
    ENCAPSULATE,
    GENERATE,
    LOAD_PRIVATE,
    LOAD_PUBLIC,
    header,
    request,
    response,
    sealed,
    words_of,
)

BAD_HEADER, TOO_SHORT, TOO_LONG, NO_KEY, BAD_CHECKSUM = 1, 3, 4, 16, 18
RESET, START, BUSY_OR_CLEARING = 1, 4, 3
EK, DK, M, SECRET, C = case(2)


class Port:
    """Drives the registers itself, since the driver resets the fabric after a refusal."""

    def __init__(self, overlay):
        self.fabric, self.buffers = overlay.device.fabric, overlay.ntru._buffers

    def start(self, words):
        source, target = self.buffers
        source[: len(words)] = np.array(words, np.uint64)
        values = {"SOURCE": source.device_address, "SOURCE_WORDS": len(words)}
        values |= {"TARGET": target.device_address, "TARGET_WORDS": len(target), "CONTROL": START}
        for name, value in values.items():
            self.fabric.write(OFFSETS[name], value)

    def settle(self):
        assert any(
            not self.fabric.read(OFFSETS["STATUS"]) & BUSY_OR_CLEARING for _ in range(50_000)
        )

    def __call__(self, words):
        self.start(words)
        self.settle()
        return self.buffers[1][: self.fabric.read(OFFSETS["RESPONSE_WORDS"])].tolist()

    def refusal(self, words):
        *body, check, trailer = self(words)
        assert (check, trailer >> 8) == (sealed(body)[-1], 0x4E54 << 40)
        return trailer & 0xFF

    def load(self):
        assert self(request(LOAD_PUBLIC, 2, EK)) == self(request(LOAD_PRIVATE, 2, DK)) == response()

    def assert_keys_work(self):
        assert self(request(ENCAPSULATE, 2, M)) == response(C, SECRET)
        assert self(request(DECAPSULATE, 2, C)) == response(SECRET)


@pytest.fixture
def port(overlay):
    overlay.wipe()
    yield Port(overlay)
    overlay.wipe()


@pytest.mark.parametrize("k", ORACLE)
def test_a_packet_may_generate_several_keys(k, port):
    seeds = [seeded(i, 64) for i in range(3)]
    keys = [ORACLE[k].key_derive(seed)[1] for seed in seeds]
    assert port(request(GENERATE, k, *seeds)) == response(*keys)
    assert port(request(GENERATE, k)) == response()


def test_every_other_header_is_refused_and_harms_no_key(port):
    port.load()
    good = header(ENCAPSULATE, 2)
    reserved = [*range(3, 8), *range(11, 16), *range(32, 64)]
    bad = [good ^ 1 << bit for bit in reserved]
    bad += [header(command, 2) for command in (5, 6, 7)]
    bad += [header(command, k) for command in range(5) for k in (0, 1, 5, 6, 7)]
    bad += [header(command, 2, n) for command in (LOAD_PUBLIC, LOAD_PRIVATE) for n in (0, 2, 257)]
    for word in bad:
        assert port(sealed([word, *words_of(M)])) == response(refusal=BAD_HEADER), hex(word)
    assert port([0]) == response(refusal=BAD_HEADER)
    port.assert_keys_work()


def test_an_operation_needs_its_own_kind_of_key_of_its_own_rank(port):
    no_key = response(refusal=NO_KEY)
    assert port(request(ENCAPSULATE, 2, M)) == port(request(DECAPSULATE, 2, C)) == no_key
    assert port(request(LOAD_PUBLIC, 2, EK)) == response()
    assert port(request(DECAPSULATE, 2, C)) == port(request(ENCAPSULATE, 3, M)) == no_key
    port.load()
    assert port(request(DECAPSULATE, 3, case(3)[4])) == no_key
    port.assert_keys_work()


@pytest.mark.parametrize(
    ("command", "record"),
    [(LOAD_PUBLIC, EK), (LOAD_PRIVATE, DK), (GENERATE, M + M), (ENCAPSULATE, M), (DECAPSULATE, C)],
    ids=["public", "private", "generate", "encapsulate", "decapsulate"],
)
def test_a_packet_of_the_wrong_length_or_sum_is_refused(command, record, port):
    """A refused key is not kept, nor is the one before it: half of each would be a weak key."""
    good = request(command, 2, record)
    flipped = [[*good[:at], good[at] ^ 1 << at % 64, *good[at:][1:]] for at in (1, -2, -1)]
    for refusal, packets in (
        (TOO_SHORT, [good[:1], good[:3], sealed(good[:-2])]),
        (TOO_LONG, [[*good, 0], sealed([*good, *range(200)])]),
        (BAD_CHECKSUM, flipped),
    ):
        for packet in packets:
            port.load()
            assert port.refusal(packet) == refusal
            lost = [port.refusal(request(use, 2)) for use in (ENCAPSULATE, DECAPSULATE)]
            assert lost == [NO_KEY * (command == load) for load in (LOAD_PUBLIC, LOAD_PRIVATE)]
    port.load()
    port.assert_keys_work()


def test_a_packet_that_promises_many_records_ends_with_its_words(port):
    *results, _, trailer = port(sealed([header(GENERATE, 2, 65535), *range(8)]))
    assert (len(results), trailer & 0xFF) == (2 * len(DK) // 8, TOO_SHORT)


def test_only_decapsulation_depends_on_the_private_key(port):
    """With either of two private keys loaded and used, every other packet gets the same answer."""
    answers = []
    for label in ("one", "two"):
        _, dk, _, secret, c = case(4, label)
        seen = []
        for k in ORACLE:
            for command, record in ((LOAD_PUBLIC, case(k)[0]), (ENCAPSULATE, M), (GENERATE, M + M)):
                assert port(request(LOAD_PRIVATE, 4, dk)) == response()
                assert port(request(DECAPSULATE, 4, c)) == response(secret)
                seen += [port(request(command, k, record)[:2]), port(request(command, k, record))]
        answers.append(seen)
    assert answers[0] == answers[1]


def test_a_keys_coefficients_count_mod_q(port):
    """As FIPS 203's ByteDecode has it. The driver refuses such a key before it gets here."""
    number = int.from_bytes(DK[:768], "little")
    s = [number >> at & 0xFFF for at in range(0, 6144, 12)]
    port(request(LOAD_PRIVATE, 2, packed([v + Q * (v + Q < 4096) for v in s]) + DK[768:]))
    assert port(request(DECAPSULATE, 2, C)) == response(SECRET)


@pytest.mark.parametrize("stride", [61, pytest.param(1, marks=pytest.mark.long)])
def test_a_reset_at_any_time_leaves_the_engine_sound(stride, port):
    seed = seeded("reset", 64)
    dk = ORACLE[2].key_derive(seed)[1]
    for polls in range(0, 600, stride):
        port.start(request(GENERATE, 2, seed, seed))
        for _ in range(polls):
            assert port.fabric.read(OFFSETS["STATUS"])
        port.fabric.write(OFFSETS["CONTROL"], RESET)
        port.settle()
        assert port(request(GENERATE, 2, seed)) == response(dk)


def test_the_driver_does_not_trust_a_key_after_a_raw_exchange(overlay):
    private = kem.PrivateKey(DK, "ML-KEM-512")
    kem.decapsulate(C, private, overlay=overlay)
    with overlay.call() as driver:
        driver.exchange(request(LOAD_PRIVATE, 2, case(2, "other")[1]), 1, 2000)
    assert kem.decapsulate(C, private, overlay=overlay) == SECRET
