"""NIST's generator of known answers, and the file that its test program writes."""

import hashlib

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from pynq_ntru import kem


class NistRng:
    """AES-256 in counter mode, which takes a new key after each read."""

    def __init__(self, seed):
        self._state = bytes(48)
        self._read(0, seed)

    def _read(self, length, mixed_in):
        key, counter = self._state[:32], int.from_bytes(self._state[32:], "big") + 1
        cipher = Cipher(algorithms.AES(key), modes.CTR(counter.to_bytes(16, "big"))).encryptor()
        drawn = cipher.update(bytes(length + -length % 16))[:length]
        self._state = cipher.update(mixed_in)
        return drawn

    def __call__(self, length):
        return self._read(length, bytes(48))


def cases(name, count, overlay=None):
    """The text of each case in the scheme's `.rsp` file."""
    seeds = NistRng(bytes(range(48)))
    for number in range(count):
        rng = NistRng(seed := seeds(48))
        keys = kem.generate_keypair(name, overlay=overlay, rng=rng)
        ciphertext, secret = kem.encapsulate(keys.public, overlay=overlay, rng=rng)
        assert kem.decapsulate(ciphertext, keys.private, overlay=overlay) == secret
        fields = {"seed": seed, "pk": keys.public.to_bytes(), "sk": keys.private.to_bytes()}
        fields |= {"ct": ciphertext, "ss": secret}
        lines = (f"{field} = {value.hex().upper()}\n" for field, value in fields.items())
        yield f"count = {number}\n{''.join(lines)}"


def first_digest(name, overlay=None):
    """PQClean's `nistkat-sha256`."""
    return hashlib.sha256(next(cases(name, 1, overlay)).encode()).hexdigest()


def file_digest(name, overlay=None, title=None):
    """Of the whole file of 100 cases, whose first line has `title`."""
    text = f"# {title or name}\n\n" + "".join(f"{case}\n" for case in cases(name, 100, overlay))
    return hashlib.sha256(text.encode()).hexdigest()
