"""NTRU-HPS and NTRU-HRSS, against NIST's cases and ciphertexts made with numpy."""

import hashlib
import math
import random
from functools import cache

import numpy as np
import pytest

import pynq_ntru as ntru
from pynq_ntru import kem
from pynq_ntru.ntru.ring import cyclic_product
from tests.common import flip, keys_for, loaded
from tests.kem import nist

# SHA-256 of the round 3 submission's file of 100 cases, and of its first case.
DIGESTS = {
    "ntruhps2048509": (
        "f85cbfd585ee9e03feb10817f7a4ba42695a67af95db383c5ebbc2beab27e6bc",
        "fc314366fbe795e2db6d29abb9f5b2ff43f0f608d0bd66161f9450364f0d271b",
    ),
    "ntruhps2048677": (
        "0e1d2eccfbc6e4f4d6f139b21de27417316202a5c113602d25704316aebb9303",
        "33e2cad6c2a2f17991517050d7a1b745908c84b8283a4e0f07dbe6f62d166507",
    ),
    "ntruhps4096821": (
        "95235f04c6206a82477fd5a877f184e99906d658a242dcd7ebb8337048129a4b",
        "1a8382ae0c801a43cf461c98d22743f5b2d8a1ffed1b1df0dd767de2c2874597",
    ),
    "ntruhrss701": (
        "1e7c8e02f7dc1a9796332d60d1b08995fff5dfe81f2ae7394ec2f4816dedf4b6",
        "501e000c3eb374ffbfb81b0f16673a6282116465936608d7d164b05635e769e8",
    ),
}
# n, the bits of q, and the weight of m.
RINGS = {
    "ntruhps2048509": (509, 11, 254),
    "ntruhps2048677": (677, 11, 254),
    "ntruhps4096821": (821, 12, 510),
    "ntruhrss701": (701, 13, 0),
}
each_set = pytest.mark.parametrize("name", RINGS)
each_path = pytest.mark.parametrize("design", ["software", "stream"])


@cache
def pair(name, seed=0):
    return kem.generate_keypair(name, rng=random.Random(seed).randbytes)


@each_set
@pytest.mark.parametrize(
    ("design", "m"),
    [
        ("software", None),
        *(pytest.param(*each, marks=pytest.mark.long) for each in (("stream", 64), ("lite", 16))),
    ],
)
def test_all_of_nists_cases(design, m, name):
    assert nist.file_digest(name, loaded(design, m)) == DIGESTS[name][0]


@each_set
@pytest.mark.parametrize("design", ["lite", "stream", "stream-hls"])
def test_nists_first_case_in_the_fabric(design, name):
    assert nist.first_digest(name, loaded(design)) == DIGESTS[name][1]


def packed_trits(trits):
    digits = np.resize(np.append(trits[:-1] % 3, [0] * 4), ((len(trits) + 3) // 5, 5))
    return bytes((digits @ 3 ** np.arange(5)).tolist())


def ciphertext_of(public, r, m):
    """rh + m. In HRSS that is right only for m = 0."""
    n, bits, _ = RINGS[public.params.name]
    number = int.from_bytes(public.to_bytes(), "little")
    h = [number >> bits * i & (1 << bits) - 1 for i in range(n - 1)]
    c = (cyclic_product(np.array([*h, -sum(h)]), r, 1 << bits) + m) % (1 << bits)
    packed = sum(int(value) << bits * i for i, value in enumerate(c[:-1]))
    return packed.to_bytes(public.params.ciphertext_bytes, "little")


def message(n, ones, minus_ones):
    return np.array([1] * ones + [-1] * minus_ones + [0] * (n - ones - minus_ones))


def rejection(ciphertext, keys):
    return hashlib.sha3_256(keys.private.to_bytes()[-32:] + ciphertext).digest()


@each_set
@each_path
def test_any_ternary_r_is_accepted_and_no_other(design, name):
    fpga, keys, (n, bits, weight) = loaded(design), pair(name), RINGS[name]
    private, m = kem.PrivateKey.from_bytes(keys.private.to_bytes()), message(n, *[weight // 2] * 2)
    cycles = set()

    def decapsulate(ciphertext):
        secret = kem.decapsulate(ciphertext, private, overlay=fpga)
        cycles.add(fpga and fpga.last_cycles)
        return secret

    for r in message(n, 0, 0), message(n, 1, 0), message(n, 0, n - 1):
        expected = hashlib.sha3_256(packed_trits(r) + packed_trits(m)).digest()
        assert decapsulate(ciphertext_of(keys.public, r, m)) == expected

    # 4 and 5 look ternary mod 4, and only the second product can tell.
    false = [ciphertext_of(keys.public, message(n, 1, 0) * each, m) for each in (2, 4, 5)]
    if weight:
        false += [ciphertext_of(keys.public, m, message(n, *[weight // 2 - 1] * 2))]
    if (n - 1) * bits % 8:
        false += [flip(ciphertext_of(keys.public, m, m), (n - 1) * bits)]
    assert [decapsulate(each) for each in false] == [rejection(each, keys) for each in false]
    assert len(cycles) == 1


@each_set
def test_cycles_depend_on_the_set_alone(name):
    fpga, (n, _, _) = loaded("stream"), RINGS[name]
    products = {"ntruhps2048509": 25, "ntruhps2048677": 25, "ntruhps4096821": 26, "ntruhrss701": 27}
    fpga.multiply(np.ones(n), np.ones(n), q=8192)
    dense = fpga.last_cycles
    assert dense <= math.ceil(n / fpga.m) * n + n + 200
    for rng in bytes, random.Random(1).randbytes:  # the first makes r zero
        ciphertext, _ = kem.encapsulate(pair(name, 1).public, overlay=fpga, rng=rng)
        assert fpga.last_cycles == dense
    kem.decapsulate(ciphertext, pair(name, 1).private, overlay=fpga)
    assert fpga.last_cycles == 4 * dense
    kem.generate_keypair(name, overlay=fpga)
    assert fpga.last_cycles == products[name] * dense


@each_set
def test_a_damaged_private_key_is_refused(name):
    data, trit_bytes = pair(name).private.to_bytes(), (RINGS[name][0] + 3) // 5
    for byte in 0, trit_bytes, 2 * trit_bytes, len(data) - 34:
        with pytest.raises(
            ntru.InvalidKeyError, match=f"no key of {name}: its parts do not belong"
        ):
            kem.PrivateKey.from_bytes(flip(data, 8 * byte))
    with pytest.raises(ntru.InvalidKeyError, match="do not belong together"):
        kem.PrivateKey.from_bytes(bytes(len(data)))


def test_ntruencrypts_key_stays_loaded():
    fpga, keys = loaded("stream"), keys_for("EES1499EP1")
    for _ in range(2):
        ntru.encrypt(b"", keys.public, overlay=fpga)
    with_key_loaded = fpga.last_cycles
    kem.encapsulate(pair("ntruhrss701").public, overlay=fpga)
    assert ntru.decrypt(ntru.encrypt(b"x", keys.public, overlay=fpga), keys) == b"x"
    assert fpga.last_cycles == with_key_loaded
