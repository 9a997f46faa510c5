"""SVES in numpy and hashlib, with a hand in each step, to make ciphertexts that fail one check."""

import hashlib

import numpy as np

from pynq_ntru.ntru.libntru.parameter_sets import native_params
from tests.reference import cyclic_product


def _fields(data, width, number):
    value = int.from_bytes(data, "little")
    return np.array([value >> width * place & (1 << width) - 1 for place in range(number)])


def _packed(values, width):
    value = sum(int(field) << width * place for place, field in enumerate(values))
    return value.to_bytes((width * len(values) + 7) // 8, "little")


def shift_coefficient(ciphertext, params, place, amount):
    e = _fields(ciphertext, 11, params.n)
    e[place] = (e[place] + amount) % 2048
    return _packed(e, 11)


def blinding(params, seed):
    """r, or None if the minimum number of hash calls does not give it."""
    native, r = native_params(params), np.zeros(params.n, int)
    pool = b"".join(
        hashlib.new(params.hash, seed + counter.to_bytes(2, "little")).digest()
        for counter in range(native.min_calls_r)
    )
    bits, signs = int.from_bytes(pool, "little"), [1] * params.d + [-1] * params.d
    for top in range(8 * len(pool), native.c - 1, -native.c):
        draw = bits >> top - native.c & (1 << native.c) - 1
        if signs and draw < (1 << native.c) // params.n * params.n and not r[draw % params.n]:
            r[draw % params.n] = signs.pop()
    return None if signs else r


def _mask(params, blinded):
    seed, trits = hashlib.new(params.hash, _packed(blinded % 4, 2)).digest(), []
    for counter in range(native_params(params).min_calls_mask):
        digest = hashlib.new(params.hash, seed + counter.to_bytes(2, "big")).digest()
        trits += [byte // 3**place % 3 for byte in digest if byte < 243 for place in range(5)]
    return np.array(trits[: params.n])


def seed_for(public, message, salt):
    oid = bytes(native_params(public.params).oid)
    return oid + message + salt + public.to_bytes()[4 : 4 + len(salt)]


def forge(public, message, *, length=None, padding=b"", trits=None, hashed=None, balanced=True):
    """With no option, a sound ciphertext. `trits` overrides some; `hashed` is what r comes from."""
    params = public.params
    h = _fields(public.to_bytes()[4:], 11, params.n)
    for attempt in range(1000):
        salt = attempt.to_bytes(params.salt_bytes, "little")
        padded = salt + bytes([len(message) if length is None else length]) + message + padding
        groups = _fields(padded, 3, params.n // 2)
        m = np.append(np.column_stack(divmod(groups, 3)).ravel(), 0)
        for place, trit in (trits or {}).items():
            m[place] = trit
        r = blinding(params, seed_for(public, message if hashed is None else hashed, salt))
        blinded = cyclic_product(h, r)
        masked = (m + _mask(params, blinded)) % 3
        if (np.bincount(masked).min() >= params.d) == balanced:
            return _packed((blinded + masked) % 2048, 11)
    raise AssertionError("no salt gives the wanted weights")
