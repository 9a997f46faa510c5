"""What every mechanism shares: keys, batches, random bytes and errors."""

import os
import pickle
import random

import pytest

import pynq_ntru as ntru
from pynq_ntru import kem, pke
from tests.common import keys_for, loaded, run_python

NAME = "ntruhps2048509"
KEYS = kem.generate_keypair(NAME, rng=random.Random(0).randbytes)


@pytest.mark.parametrize("name", kem.PARAMETER_SETS)
def test_keys_survive_bytes_and_pickling(name):
    params, keys = kem.PARAMETER_SETS[name], kem.generate_keypair(f" {name.swapcase()} ")
    public, private = (key.to_bytes() for key in keys)
    read = kem.PublicKey.from_bytes(public, name), kem.PrivateKey.from_bytes(private, params)
    assert read == keys == pickle.loads(pickle.dumps(keys))
    assert len({*read, *keys}) == 2
    for _ in range(2):  # the second goes straight to C
        ciphertext, secret = kem.encapsulate(read[0])
        assert kem.decapsulate(bytearray(ciphertext), read[1]) == secret
        assert kem.decapsulate(ciphertext, keys.private) == secret
    sizes = params.public_key_bytes, params.private_key_bytes, params.ciphertext_bytes
    assert tuple(map(len, (public, private, ciphertext, secret))) == (*sizes, params.secret_bytes)


def test_no_repr_tells_a_secret():
    assert repr(KEYS.private) == f"<PrivateKey {NAME}>"
    assert len(repr(KEYS)) < 120


@pytest.mark.parametrize("design", ["software", "stream"])
def test_a_batch_is_its_single_calls(design):
    fpga, rng = loaded(design), random.Random(0).randbytes
    singly = [kem.encapsulate(KEYS.public, rng=rng) for _ in range(3)]
    rng = random.Random(0).randbytes
    assert kem.encapsulate_many(KEYS.public, 3, overlay=fpga, rng=rng, verify=True) == singly
    ciphertexts, secrets = zip(*singly, strict=True)
    assert kem.decapsulate_many(iter(ciphertexts), KEYS.private, overlay=fpga) == list(secrets)
    assert kem.encapsulate_many(KEYS.public, 0, overlay=fpga) == []
    assert kem.decapsulate_many([], KEYS.private, overlay=fpga) == []


def test_the_kernels_bytes_never_repeat():
    """Long draws are stretched from a key, which must be new each time, in a child too."""
    reader, writer = os.pipe()
    kem.encapsulate(KEYS.public)
    if not (child := os.fork()):
        os.write(writer, kem.encapsulate(KEYS.public)[1])
        os._exit(0)
    secrets = [os.read(reader, 32), *(kem.encapsulate(KEYS.public)[1] for _ in range(20))]
    secrets += [secret for _, secret in kem.encapsulate_many(KEYS.public, 20)]
    os.waitpid(child, 0)
    assert len(set(secrets)) == 41


def test_a_ciphertext_of_the_wrong_length_is_named():
    with pytest.raises(ntru.DecryptionError, match=f"930 bytes; those of {NAME} have 699") as error:
        kem.decapsulate_many([bytes(699), bytes(930)], KEYS.private)
    assert error.value.index == 1
    with pytest.raises(ntru.DecryptionError, match="has 0 bytes"):
        kem.decapsulate(b"", KEYS.private)


def test_a_key_of_the_wrong_length_or_set_is_named():
    with pytest.raises(ntru.InvalidKeyError, match=f"1138 bytes, not 699, as one of {NAME} has"):
        kem.PublicKey.from_bytes(KEYS.public.to_bytes(), "ntruhrss701")
    with pytest.raises(ntru.InvalidKeyError, match="private key of 699 bytes is of no known set"):
        kem.PrivateKey.from_bytes(KEYS.public.to_bytes())
    with pytest.raises(ntru.ArgumentError, match="no seed form"):
        KEYS.private.to_seed()


def test_another_schemes_key_is_named():
    with pytest.raises(ntru.ArgumentTypeError, match=r"kem\.PublicKey.* not a ntru\.PublicKey"):
        kem.encapsulate(keys_for().public)
    with pytest.raises(ntru.ArgumentTypeError, match=r"pke\.PublicKey.* not a kem\.PublicKey"):
        pke.encrypt(b"", KEYS.public)


def test_an_overlay_that_cannot_serve_is_named():
    kem.encapsulate(KEYS.public)
    with pytest.raises(ntru.ArgumentError, match="takes the overlay lite or stream, not sves"):
        kem.encapsulate(KEYS.public, overlay=loaded("sves"))
    with pytest.raises(ntru.ArgumentError, match="takes the overlay lite or stream, not sves"):
        pke.encrypt(b"", pke.generate_keypair("ntru-pke-443").public, overlay=loaded("sves"))


def test_an_endless_batch_is_refused():
    with pytest.raises(ntru.ArgumentError, match="at most 100000 ciphertexts"):
        kem.decapsulate_many(iter(lambda: bytes(699), None), KEYS.private)


def test_software_needs_neither_pynq_nor_libntru(monkeypatch):
    monkeypatch.setenv("PYNQ_NTRU_LIBNTRU", "/nowhere")
    code = f"""
import sys
from pynq_ntru import kem, pke
kem.encapsulate(kem.generate_keypair({NAME!r}).public)
pke.generate_keypair("ntru-pke-443")
print(sorted({{"pynq", "numpy"}} & sys.modules.keys()))"""
    assert run_python(code).stdout == "[]\n"


def test_an_openssl_without_the_hashes_is_named(tmp_path, monkeypatch):
    lines = ["openssl_conf = a", "[a]", "providers = b", "[b]", "null = c", "[c]", "activate = 1"]
    (tmp_path / "openssl.cnf").write_text("\n".join(lines))
    monkeypatch.setenv("OPENSSL_CONF", str(tmp_path / "openssl.cnf"))
    complaint = run_python(f"from pynq_ntru import kem; kem.generate_keypair({NAME!r})").stderr
    assert "LibraryError: OpenSSL 3 cannot be used (its configuration offers no" in complaint
