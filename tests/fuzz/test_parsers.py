"""Mutated keys and files give the right result or an NtruError, and nothing else."""

import base64
import hashlib
import io
import random
from collections import Counter

import pytest

import pynq_ntru as ntru
from pynq_ntru.files import armour
from pynq_ntru.files.chunks import CHUNK_BYTES
from pynq_ntru.files.header import MAGIC
from pynq_ntru.files.key_files import parse_private, parse_public
from tests import stock
from tests.fuzz.mutations import mutate

NAMES = [name.encode() for name in ntru.PARAMETER_SETS]
KEY_WORDS = (
    *NAMES,
    *(b"-----BEGIN PYNQ-NTRU PUBLIC KEY-----", b"-----END PYNQ-NTRU PRIVATE KEY-----", b"-", b"="),
    *(b"Version: ", b"Parameters: ", b"0", b"2", b"9" * 5000, b"\r\n", b"> ", b"\xef\xbb\xbf"),
)

runs = pytest.mark.parametrize(
    ("seed", "inputs"), [(1, 8_000), pytest.param(2, 350_000, marks=pytest.mark.long)]
)


@pytest.fixture(scope="module")
def pairs():
    return [ntru.generate_keypair(name, b"fuzz") for name in ntru.PARAMETER_SETS]


def attempt(outcomes, function, *args, **options):
    try:
        result = function(*args, **options)
    except ntru.NtruError as error:
        outcomes[type(error).__name__] += 1
        assert str(error).isprintable() and len(str(error)) < 200  # no input is echoed
        return error
    outcomes["accepted"] += 1
    return result


def with_true_checksum(kind, name, exports):
    checksum = hashlib.sha256(b"%s 1 %s\n%s" % (kind, name, exports)).digest()[:8]
    text = b"-----BEGIN PYNQ-NTRU %s KEY----- Version: 1 Parameters: %s %s -----END %s KEY-----"
    return text % (kind, name, base64.b64encode(exports + checksum), b"PYNQ-NTRU " + kind)


@runs
def test_a_key_text_gives_its_own_key_or_none(pairs, seed, inputs):
    rng, outcomes = random.Random(seed), Counter()
    cases = [(armour.encode(keys), parse_private, keys) for keys in pairs]
    cases += [(armour.encode(keys.public), parse_public, keys.public) for keys in pairs]
    for _ in range(inputs):
        text, parse, key = rng.choice(cases)
        result = attempt(outcomes, parse, mutate(rng, text, KEY_WORDS))
        assert isinstance(result, ntru.NtruError) or result == key
    print(outcomes)
    assert outcomes["accepted"] and outcomes["FileFormatError"]


@runs
def test_an_export_that_is_accepted_is_safe_to_use(pairs, seed, inputs):
    """Both bare, and inside a text whose checksum agrees with the damage."""
    rng, outcomes = random.Random(seed), Counter()
    for _ in range(inputs):
        keys = rng.choice(pairs)
        public, private = keys.public.to_bytes(), keys.private.to_bytes()
        name = rng.choice(NAMES) if rng.random() < 0.1 else keys.params.name.encode()
        match rng.randrange(4):
            case 0:
                params = rng.choice((None, name.decode()))
                key = attempt(outcomes, parse_public, mutate(rng, public), params)
            case 1:
                text = with_true_checksum(b"PUBLIC", name, mutate(rng, public))
                key = attempt(outcomes, parse_public, text)
            case 2:
                key = attempt(outcomes, parse_private, mutate(rng, private))
                if isinstance(key, ntru.PrivateKey):
                    key = attempt(outcomes, ntru.KeyPair, keys.public, key)
            case _:
                text = with_true_checksum(b"PRIVATE", name, mutate(rng, public + private))
                key = attempt(outcomes, parse_private, text)

        if isinstance(key, ntru.PublicKey):
            expected = stock.encrypt(key.params, key.to_bytes(), b"m", stock.SeededRng(0))
            assert ntru.encrypt(b"m", key, rng=stock.SeededRng(0)) == expected
        elif isinstance(key, ntru.KeyPair):
            ciphertext = stock.encrypt(key.params, key.public.to_bytes(), b"m", stock.SeededRng(0))
            assert ntru.decrypt(ciphertext, key) == b"m"
    print(outcomes)
    assert outcomes["accepted"] and outcomes["InvalidKeyError"] and outcomes["FileFormatError"]


@runs
def test_only_the_very_same_file_decrypts(pairs, seed, inputs):
    rng, outcomes, cases = random.Random(seed), Counter(), []
    sizes = [*(rng.randrange(300) for _ in range(60)), 0, CHUNK_BYTES, 2 * CHUNK_BYTES + 5]
    for number, size in enumerate(sizes):
        keys, data, sealed = pairs[number % len(pairs)], rng.randbytes(size), io.BytesIO()
        ntru.encrypt_file(io.BytesIO(data), sealed, keys.public)
        cases.append((keys, data, sealed.getvalue()))

    for _ in range(inputs):
        keys, data, sealed = rng.choice(cases)
        changed, out = mutate(rng, sealed, (MAGIC, *NAMES)), io.BytesIO()
        error = attempt(outcomes, ntru.decrypt_file, io.BytesIO(changed), out, keys)
        assert (error is None) == (changed == sealed)
        written = out.getvalue()
        if error is None:
            assert written == data
        else:
            assert len(written) % CHUNK_BYTES == 0 and data.startswith(written)
    print(outcomes)
    assert outcomes["DecryptionError"] and outcomes["FileFormatError"]


@pytest.mark.parametrize("unit", [b"-", b"A", b"-----BEGIN PYNQ-NTRU PUBLIC KEY-----Version:1"])
def test_a_megabyte_of_repeats_is_refused(unit):
    start = b"-----BEGIN PYNQ-NTRU PUBLIC KEY-----Version:1 Parameters:EES401EP1"
    with pytest.raises(ntru.FileFormatError):
        parse_public(start + unit * (2**20 // len(unit)))
