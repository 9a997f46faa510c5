"""ntru-pke, against the round 1 submission's known answers and a model in numpy."""

import hashlib
import pickle
import random
from functools import cache

import numpy as np
import pytest

import pynq_ntru as ntru
from pynq_ntru import pke
from tests.common import flip, loaded
from tests.kem.nist import NistRng
from tests.pke import reference

# SHA-256 over the public key, private key and ciphertext of these cases of the submission's file.
CASES = (0, 1, 2, 25, 50)
DIGESTS = {
    "ntru-pke-443": "a81d1aff2443cb7d26473f7a9051c378613c1d250c615deff47db36a747d5cb9",
    "ntru-pke-743": "c9a7d95cfe89471be9878f809e4e556c1957e56ec79adfe4568afd5dc538b11b",
}
each_set = pytest.mark.parametrize("name", DIGESTS)
each_path = pytest.mark.parametrize("design", ["software", "lite", "stream"])


@cache
def pair(name):
    return pke.generate_keypair(name, rng=random.Random(0).randbytes)


@each_set
@each_path
def test_the_references_known_answers(design, name):
    """One stream of words runs through the file, so each case depends on all before it."""
    requests, digest, rng = NistRng(bytes(range(48))), hashlib.sha256(), None
    for number in range(CASES[-1] + 1):
        seed, message = requests(48), requests(16 + number // 25 * 8)
        rng = rng or reference.ReferenceWords(NistRng(seed)(32))
        fpga = loaded(design) if number in CASES else None
        keys = pke.generate_keypair(name, rng=rng)
        ciphertext = pke.encrypt(message, keys.public, overlay=fpga, rng=rng)
        assert pke.decrypt(ciphertext, keys, overlay=fpga) == message
        if number in CASES:
            digest.update(keys.public.to_bytes() + keys.to_bytes() + ciphertext)
    assert digest.hexdigest() == DIGESTS[name]


@each_set
def test_every_length_up_to_the_limit(name):
    keys, longest = pair(name), {"ntru-pke-443": 33, "ntru-pke-743": 71}[name]
    for length in range(longest + 1):
        for message in bytes(length), b"\xff" * length:
            assert pke.decrypt(pke.encrypt(message, keys.public), keys) == message
    with pytest.raises(ntru.ArgumentError, match=f"{longest + 1} bytes; {name} takes at most"):
        pke.encrypt(bytes(longest + 1), keys.public)


@each_set
def test_cycles_tell_no_weight_and_no_refusal(name):
    fpga, rng, encrypting, decrypting = loaded("stream"), random.Random(1).randbytes, set(), set()
    for _ in range(8):
        keys = pke.generate_keypair(name, rng=rng)
        ciphertext = pke.encrypt(b"hi", keys.public, overlay=fpga, rng=rng)
        encrypting.add(fpga.last_cycles)
        assert pke.decrypt(ciphertext, keys, overlay=fpga) == b"hi"
        decrypting.add(fpga.last_cycles)
        with pytest.raises(ntru.DecryptionError, match="not valid for this key"):
            pke.decrypt(flip(ciphertext, 99), keys, overlay=fpga)
        decrypting.add(fpga.last_cycles)
    fpga.multiply(np.ones(keys.params.n), np.arange(keys.params.n) < 241)
    assert (encrypting, decrypting) == ({fpga.last_cycles}, {2 * fpga.last_cycles})


@each_set
@pytest.mark.parametrize("design", ["software", "stream"])
def test_each_check_refuses_alone(design, name):
    fpga, keys = loaded(design), pair(name)
    n, public = keys.params.n, keys.public.to_bytes()
    honest = np.zeros(n, int)
    honest[0] = honest[n - 175] = 1  # one byte, 0x01
    ciphertext = reference.seal(public, honest)
    assert pke.decrypt(ciphertext, keys, overlay=fpga) == b"\x01"

    false = [flip(ciphertext, 0), flip(ciphertext, 8 * len(ciphertext) - 8)]  # id, unused bit
    false += [reference.seal(public, honest, blinded_as=-honest)]
    # A trit in the message and in its length, a bit past its end twice, and too long a length.
    for place, value in (7, -1), (n - 168, -1), (8, 1), (n - 176, 1), (n - 168, 1):
        false += [reference.seal(public, np.where(np.arange(n) == place, value, honest))]
    for each in false:
        with pytest.raises(ntru.DecryptionError, match="not valid for this key"):
            pke.decrypt(each, keys, overlay=fpga)
    with pytest.raises(ntru.DecryptionError, match=f"{len(public) - 1} bytes; those of {name}"):
        pke.decrypt(ciphertext[:-1], keys, overlay=fpga)


@each_set
def test_keys_are_checked(name):
    keys = pair(name)
    data, trit_bytes = keys.to_bytes(), (keys.params.n + 4) // 5
    assert pke.KeyPair.from_bytes(data) == keys == pickle.loads(pickle.dumps(keys))
    assert repr(keys) == f"<KeyPair {name}>"
    unset_digit = data[:trit_bytes] + bytes([data[trit_bytes] + 2]) + data[trit_bytes + 1 :]
    assert pke.KeyPair.from_bytes(unset_digit).public == keys.public
    problems = {
        flip(data, 2): "another id",
        flip(data, 8 * len(data) - 30): "halves do not belong together",
        data[:1] + b"\x79" * trit_bytes + data[1 + trit_bytes :]: "more terms",
        data[:-1]: "701 bytes in ntru-pke-443 or 1173 bytes in ntru-pke-743, not",
    }
    for damaged, problem in problems.items():
        with pytest.raises(ntru.InvalidKeyError, match=problem):
            pke.KeyPair.from_bytes(damaged)


def test_an_rng_that_is_not_random_ends_in_an_error():
    with pytest.raises(ntru.ArgumentError, match="rng is not random"):
        pke.generate_keypair("ntru-pke-443", rng=bytes)
    with pytest.raises(ntru.ArgumentError, match="rng is not random"):
        pke.encrypt(b"", pair("ntru-pke-443").public, rng=bytes)
