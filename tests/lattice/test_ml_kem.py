"""ML-KEM against kyber-py and `cryptography`, in software and through both overlays."""

import hashlib
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from pynq_ntru import kem
from tests.common import flip
from tests.lattice.ml_kem import ORACLES, Q, case, each_set, giving, packed, private_bytes

# From C2SP/CCTV (CC0): a matrix from this seed needs over 575 bytes of one SHAKE128 stream.
UNLUCKY_RHO = bytes.fromhex("5c3c6fe50d06fc1bbbffafc56ab7050f2773ee8ef8d28ca4b97b43c8d7202e71")


@pytest.fixture(params=["software", "ntt", "mlkem"], scope="module")
def _path(request):
    return request.param


def agree_on_keys(name, overlay, public, private, message, ciphertexts=()):
    """Encapsulation, and decapsulation of that, of a spoilt one and of `ciphertexts`."""
    oracle = ORACLES[name]
    secret, ciphertext = oracle._encaps_internal(public, message)
    ours = kem.encapsulate(kem.PublicKey(public, name), overlay=overlay, rng=giving(message))
    assert ours == (ciphertext, secret)
    spoilt = flip(ciphertext, random.Random(message).randrange(8 * len(ciphertext)))
    batch = [ciphertext, spoilt, *ciphertexts]
    secrets = kem.decapsulate_many(batch, kem.PrivateKey(private, name), overlay=overlay)
    assert secrets == [oracle.decaps(private, each) for each in batch]


def agree_on_seed(name, overlay, seed, message):
    keys = kem.generate_keypair(name, overlay=overlay, rng=giving(seed))
    public, private = ORACLES[name].key_derive(seed)
    assert (keys.public.to_bytes(), keys.private.to_bytes()) == (public, private)
    agree_on_keys(name, overlay, public, private, message)


def needs_a_fourth_block(seed, k):
    rho = hashlib.sha3_512(seed[:32] + bytes([k])).digest()[:32]
    for place in range(k * k):
        stream = hashlib.shake_128(rho + bytes(divmod(place, k))).digest(3 * 168)
        number = int.from_bytes(stream, "little")
        if sum((number >> at & 0xFFF) < Q for at in range(0, 8 * len(stream), 12)) < 256:
            return True
    return False


@each_set
@pytest.mark.parametrize("cases", [2, pytest.param(100, marks=pytest.mark.long)])
def test_random_cases_agree_with_kyber_py(name, cases, overlay):
    rng = random.Random(f"{name} {cases}")
    for _ in range(cases):
        agree_on_seed(name, overlay, rng.randbytes(64), rng.randbytes(32))


@each_set
def test_a_key_whose_matrix_is_slow_to_sample_is_generated(name, overlay):
    seeds = (random.Random(count).randbytes(64) for count in range(1000))
    seed = next(seed for seed in seeds if needs_a_fourth_block(seed, ORACLES[name].k))
    agree_on_seed(name, overlay, seed, bytes(32))


@each_set
def test_the_unluckiest_matrix_with_the_largest_coefficients(name, overlay):
    largest = packed([Q - 1] * 256 * ORACLES[name].k)
    public, size = largest + UNLUCKY_RHO, kem.PARAMETER_SETS[name].ciphertext_bytes
    extremes = [bytes(size), b"\xff" * size]
    agree_on_keys(name, overlay, public, private_bytes(largest, public), b"\xff" * 32, extremes)


@each_set
def test_a_ciphertext_that_differs_at_either_end_is_rejected(name, overlay):
    seed = bytes(range(64))
    keys = kem.generate_keypair(name, rng=giving(seed))
    ciphertext, _ = kem.encapsulate(keys.public, rng=giving(seed))
    spoilt = [flip(ciphertext, 0), flip(ciphertext, 8 * len(ciphertext) - 4)]
    expected = [hashlib.shake_256(seed[32:] + each).digest(32) for each in spoilt]
    assert kem.decapsulate_many(spoilt, keys.private, overlay=overlay) == expected


@pytest.mark.parametrize("size", [768, 1024])  # it has no ML-KEM-512
def test_keys_interoperate_with_cryptography(size, overlay):
    theirs = pytest.importorskip("cryptography.hazmat.primitives.asymmetric.mlkem")
    name, seed = f"ML-KEM-{size}", random.Random(size).randbytes(64)
    keys = kem.generate_keypair(name, overlay=overlay, rng=giving(seed))
    private = getattr(theirs, f"MLKEM{size}PrivateKey").from_seed_bytes(keys.private.to_seed())
    public = getattr(theirs, f"MLKEM{size}PublicKey").from_public_bytes(keys.public.to_bytes())

    their_public = kem.PublicKey.from_bytes(private.public_key().public_bytes_raw(), name)
    ciphertext, secret = kem.encapsulate(their_public, overlay=overlay)
    assert private.decapsulate(ciphertext) == secret

    from_seed = kem.PrivateKey.from_bytes(private.private_bytes_raw(), name)
    secret, ciphertext = public.encapsulate()
    assert kem.decapsulate(ciphertext, from_seed, overlay=overlay) == secret
    assert from_seed.to_bytes() == keys.private.to_bytes()


def test_no_secret_repeats(overlay):
    """`mlkem` draws the next call's random bytes during this one."""
    keys = kem.generate_keypair("ML-KEM-512")
    made = [kem.encapsulate(keys.public, overlay=overlay) for _ in range(5)]
    made += kem.encapsulate_many(keys.public, 5, overlay=overlay)
    made += [kem.encapsulate(keys.public, overlay=overlay)]
    ciphertexts, secrets = map(list, zip(*made, strict=True))
    assert kem.decapsulate_many(ciphertexts, keys.private) == secrets
    zeros = kem.encapsulate(keys.public, rng=bytes)[1]
    assert len({zeros, *secrets}) == 12


def test_threads_may_be_a_keys_first_users_together():
    _, dk, _, secret, c = case(4)
    with ThreadPoolExecutor(4) as pool:
        for _ in range(50):
            private = kem.PrivateKey(dk, "ML-KEM-1024")
            assert list(pool.map(kem.decapsulate, [c] * 4, [private] * 4)) == [secret] * 4
