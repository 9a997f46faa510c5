"""A program for the installed package: the other schemes in software, on the image's OpenSSL."""

import io
import json
import sys

import nist  # tests/kem/nist.py, copied beside this
from cryptography.hazmat.primitives.asymmetric import padding
from cryptography.hazmat.primitives.asymmetric.rsa import generate_private_key
from cryptography.hazmat.primitives.hashes import SHA256
from matplotlib.figure import Figure

import pynq_ntru as ntru
from pynq_ntru import kem, pke, rsa

for name, digest in json.loads(sys.argv[1]).items():
    assert nist.first_digest(name) == digest, name

keys = kem.generate_keypair("ML-KEM-768", rng=bytes)
ciphertext, secret = kem.encapsulate(keys.public, rng=bytes)
assert kem.decapsulate(ciphertext, keys.private) == secret == bytes.fromhex(sys.argv[2])

for name in pke.PARAMETER_SETS:
    keys = pke.generate_keypair(name)
    assert pke.decrypt(pke.encrypt(b"hello", keys.public), keys) == b"hello"

key = generate_private_key(65537, 1024)
key.public_key().verify(rsa.sign(b"hello", key), b"hello", padding.PKCS1v15(), SHA256())

table = ntru.compare(["ML-KEM-768", "RSA-2048"], simulate=True, progress=False)
for plot in (ntru.comparison.time_vs_size, ntru.comparison.time_vs_area):
    plot(table, Figure().add_subplot()).figure.savefig(io.BytesIO())
print(*ntru.comparison.fastest(table).design.unique())
