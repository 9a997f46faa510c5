"""Ciphertexts that fail one check. The tests that use them ask stock libntru for the verdict."""

from tests.ntru.sves.model import Scheme, pack, to_trits, unpack


def shift_coefficient(ciphertext, params, place, amount):
    e = unpack(ciphertext, 11, params.n)
    e[place] = (e[place] + amount) % 2048
    return pack(e, 11)


def runs_out_of_index_bits(public, message, salt):
    """Whether r takes more than the minimum number of hash calls."""
    scheme = Scheme.named(public.params)
    _, used = scheme.indices(scheme.seed(public.coefficients(), message, salt))
    return used > scheme.index_digests * scheme.digest_bytes


def forge(public, message, *, length=None, padding=b"", trits=None, hashed=None, balanced=True):
    """With no option, a sound ciphertext. `trits` overrides some; `hashed` is what r comes from."""
    scheme, h = Scheme.named(public.params), public.coefficients()
    for attempt in range(1000):
        salt = attempt.to_bytes(scheme.salt_bytes, "little")
        block = salt + bytes([len(message) if length is None else length]) + message + padding
        m = to_trits(block, scheme.n)
        for place, trit in (trits or {}).items():
            m[place] = trit
        seed = scheme.seed(h, message if hashed is None else hashed, salt)
        ciphertext, passes = scheme.seal(scheme.blinding(h, seed), m)
        if passes == balanced:
            return ciphertext
    raise AssertionError("no salt gives the wanted weights")
