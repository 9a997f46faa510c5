"""A program for the installed package: keys, messages and files in software, and the imports."""

import json
import os
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import pynq

import pynq_ntru as ntru

FIELDS = ("seed", "public_key", "private_key", "message", "b", "ciphertext")

assert ntru.__file__.startswith(sys.prefix), ntru.__file__
assert issubclass(ntru.NtruOverlay, pynq.Overlay)
for name in ntru.__all__:
    getattr(ntru, name)

vectors = json.loads(Path(sys.argv[1]).read_text())
for vector in vectors:
    known = {name: bytes.fromhex(vector[f"{name}_hex"]) for name in FIELDS}
    keys = ntru.generate_keypair(vector["set"], seed=known["seed"])
    assert keys.public.to_bytes() == known["public_key"]
    assert keys.private.to_bytes() == known["private_key"]
    made = ntru.encrypt(known["message"], keys.public, rng=lambda _, salt=known["b"]: salt)
    assert made == known["ciphertext"]
    assert ntru.decrypt(made, keys) == known["message"]

with tempfile.TemporaryDirectory() as folder:
    plain = os.urandom(100_000)
    Path(folder, "plain").write_bytes(plain)
    for words in (
        "keygen -o alice",
        "encrypt -k alice.pub -o sealed plain",
        "decrypt -k alice.key -o opened sealed",
    ):
        subprocess.run(["pynq-ntru", *words.split()], cwd=folder, check=True)
    assert Path(folder, "opened").read_bytes() == plain

print(f"{len(vectors)} known answers, {8 * struct.calcsize('P')} bits")
