"""What users of `pynq_ntru.kem` get through the overlay, and in how many cycles."""

import random

import numpy as np
import pytest

import pynq_ntru as ntru
from pynq_ntru import kem
from tests.common import flip
from tests.drivers.transfers import transfer_starts
from tests.lattice.ml_kem import ORACLES, Q, case, each_set, giving, packed, private_bytes, seeded

# Encapsulation and decapsulation with the key loaded, as docs/mlkem.md has them.
CYCLES = {"ML-KEM-512": (2234, 3682), "ML-KEM-768": (2996, 4589), "ML-KEM-1024": (4066, 5819)}


def keys_of(name, label="case"):
    ek, dk, *rest = case(ORACLES[name].k, label)
    return kem.PublicKey(ek, name), kem.PrivateKey(dk, name), *rest


@each_set
def test_cycles_depend_on_no_key_message_or_ciphertext(name, overlay):
    encapsulations, decapsulations = set(), set()
    public, *_ = case(ORACLES[name].k)
    extremes = [private_bytes(packed([s] * 256 * ORACLES[name].k), public) for s in (0, Q - 1)]
    for label, private in enumerate([None, None, *extremes]):
        public, own, m, _, c = keys_of(name, label)
        private = kem.PrivateKey(private, name) if private else own
        kem.encapsulate(public, overlay=overlay)
        kem.decapsulate(c, private, overlay=overlay)
        for message in (m, bytes(32)):
            kem.encapsulate(public, overlay=overlay, rng=giving(message))
            encapsulations.add(overlay.last_cycles)
        for ciphertext in (c, flip(c, 0), flip(c, 8 * len(c) - 1), bytes(len(c)), b"\xff" * len(c)):
            kem.decapsulate(ciphertext, private, overlay=overlay)
            decapsulations.add(overlay.last_cycles)
    assert (*encapsulations, *decapsulations) == CYCLES[name]


def test_key_generation_meets_its_cycles(overlay):
    for label in range(20):
        kem.generate_keypair("ML-KEM-768", overlay=overlay, rng=giving(seeded(label, 64)))
        assert 3300 < overlay.last_cycles < 3700


def test_every_word_of_a_ciphertext_is_compared(overlay):
    """A low bit of a coefficient leaves the message as it was, so only that word differs."""
    _, private, _, secret, c = keys_of("ML-KEM-512")
    starts = [*range(0, 8 * 640, 10), *range(8 * 640, 8 * len(c), 4)]
    rng = random.Random(1)
    bits = [rng.choice([at for at in starts if at // 64 == word]) for word in range(len(c) // 8)]
    spoilt = [flip(c, bit) for bit in bits]
    secrets = kem.decapsulate_many([*spoilt, c], private, overlay=overlay)
    assert secrets == [*kem.decapsulate_many(spoilt, private), secret]


def test_both_keys_stay_loaded_through_other_work(overlay):
    public, _, m, secret, c = keys_of("ML-KEM-1024")
    _, private, _, other_secret, other_c = keys_of("ML-KEM-768")
    for loaded in (False, True):
        assert kem.encapsulate(public, overlay=overlay, rng=giving(m)) == (c, secret)
        assert (overlay.last_cycles == CYCLES["ML-KEM-1024"][0]) == loaded
        assert kem.decapsulate(other_c, private, overlay=overlay) == other_secret
        assert (overlay.last_cycles == CYCLES["ML-KEM-768"][1]) == loaded
        kem.generate_keypair("ML-KEM-1024", overlay=overlay)


@pytest.mark.parametrize("forget", ["soft_reset", "wipe", "download"])
def test_a_key_is_loaded_again_once_the_fabric_has_lost_it(forget, overlay):
    _, private, _, secret, c = keys_of("ML-KEM-512")
    kem.decapsulate(c, private, overlay=overlay)
    getattr(overlay, forget)()
    assert kem.decapsulate(c, private, overlay=overlay) == secret


@pytest.mark.parametrize(
    ("name", "count"),
    [("ML-KEM-512", 82), pytest.param("ML-KEM-1024", 150, marks=pytest.mark.long)],
)
def test_a_batch_takes_few_transfers_and_none_lasts_five_milliseconds(name, count):
    public, private, *_ = keys_of(name)
    coins = seeded("batch", 32 * count)
    expected = kem.encapsulate_many(public, count, rng=giving(coins))
    ciphertexts, secrets = map(list, zip(*expected, strict=True))
    with ntru.MlKemOverlay() as fpga, transfer_starts(fpga) as starts:
        assert kem.encapsulate_many(public, count, overlay=fpga, rng=giving(coins)) == expected
        assert kem.decapsulate_many(ciphertexts, private, overlay=fpga) == secrets
        assert len(starts) == 2 * (1 + (2 if name == "ML-KEM-512" else 4))
    assert max(np.diff(starts)) < 500_000


def test_an_empty_batch_sends_nothing(overlay):
    public, private, *_ = keys_of("ML-KEM-512")
    assert kem.encapsulate_many(public, 0, overlay=overlay) == []
    assert kem.decapsulate_many([], private, overlay=overlay) == []
    assert overlay.last_cycles == 0


@pytest.mark.parametrize("name", ["Kyber768-R2", "ntruhrss701"])
def test_another_scheme_is_refused_by_name(name, overlay):
    with pytest.raises(ntru.ArgumentError, match=f"{name} takes the overlay .*, not mlkem"):
        kem.generate_keypair(name, overlay=overlay)
