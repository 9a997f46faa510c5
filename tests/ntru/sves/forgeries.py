"""Ciphertexts that each fail exactly one of decryption's checks."""

from tests.common import flip
from tests.ntru.sves.model import Scheme, padded, public_polynomial, to_trits
from tests.stock import SeededRng

MESSAGE = b"a secret"


def forgeries(keys):
    """A sound ciphertext of MESSAGE, made the same way, and the forgeries by name."""
    scheme, h, rng = Scheme.named(keys.params), public_polynomial(keys), SeededRng(1)

    def forge(block=lambda salt: padded(MESSAGE, salt), seeded=MESSAGE, trits=(), balanced=True):
        while True:
            salt = rng(scheme.salt_bytes)
            plain = to_trits(block(salt), scheme.n)
            for place, trit in dict(trits).items():
                plain[place] = trit
            ciphertext, passes = scheme.seal(
                scheme.blinding(h, scheme.seed(h, seeded, salt)), plain
            )
            if passes == balanced:
                return ciphertext

    sound = forge()
    forged = {
        "a pair of twos": forge(trits={scheme.n - 3: 2, scheme.n - 2: 2}),
        "length too great": forge(lambda salt: salt + bytes([scheme.max_message + 1]), b""),
        "first padding byte": forge(lambda salt: padded(MESSAGE, salt) + b"\1"),
        "last padding pair": forge(trits={scheme.n - 2: 1}),
        "last trit 1": forge(trits={scheme.n - 1: 1}),
        "last trit 2": forge(trits={scheme.n - 1: 2}),
        "another seed's blinding": forge(seeded=b"A secret"),
        "first unused bit": flip(sound, 11 * scheme.n),
        "last unused bit": flip(sound, 8 * len(sound) - 1),
    }
    if scheme.n < 500:  # elsewhere a failed weight check is too rare to search for
        forged["weight"] = forge(balanced=False)
    return sound, forged
