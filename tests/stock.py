"""Stock libntru through ctypes: the source of expected values, sharing no code with the package."""

import ctypes
import random
from ctypes import byref, c_uint8, c_uint16, c_void_p, create_string_buffer

_lib = ctypes.CDLL("libntru-0.5.so")
_lib.nist_ctr_initialize()
_PUBLIC_OFFSET = 2006
PLUS, MINUS = 4, 503  # where the indices lie in an NtruPrivPoly, in 16-bit words
_Generate = ctypes.CFUNCTYPE(c_uint8, c_void_p, c_uint16, c_void_p)


def _params(name):
    return byref(c_uint8.in_dll(_lib, str(name)))


def _pair(public=None, private=None):
    pair = create_string_buffer(16384)
    if public:
        _lib.ntru_import_pub(public, byref(pair, _PUBLIC_OFFSET))
    if private:
        _lib.ntru_import_priv(private, pair)
    return pair


def generate(name, seed):
    """The public and the private export for a CTR_DRBG seed."""
    steps = (
        getattr(_lib, f"ntru_rand_ctr_drbg_{step}") for step in ("init", "generate", "release")
    )
    generator = (c_void_p * 3)(*(ctypes.cast(step, c_void_p) for step in steps))
    context, pair = (c_void_p * 4)(), _pair()
    _lib.ntru_rand_init_det(context, generator, seed, len(seed))
    assert _lib.ntru_gen_key_pair(_params(name), pair, context) & 0xFF == 0
    _lib.ntru_rand_release(context)
    public = create_string_buffer(_lib.ntru_pub_len(_params(name)) & 0xFFFF)
    private = create_string_buffer(_lib.ntru_priv_len(_params(name)) & 0xFFFF)
    _lib.ntru_export_pub(byref(pair, _PUBLIC_OFFSET), public)
    _lib.ntru_export_priv(pair, private)
    return public.raw, private.raw


def encrypt(name, public, message, rng):
    """ntru_encrypt, with `rng(n)` for each attempt's b."""
    generate = _Generate(lambda out, length, _: bool(ctypes.memmove(out, rng(length), length)))
    generator = (c_void_p * 3)(None, ctypes.cast(generate, c_void_p), None)
    context, pair = (c_void_p * 4)(ctypes.addressof(generator)), _pair(public)
    out, key = create_string_buffer(4096), byref(pair, _PUBLIC_OFFSET)
    assert _lib.ntru_encrypt(message, len(message), key, _params(name), context, out) & 0xFF == 0
    return out.raw[: len(public) - 4]


def decrypt(name, public, private, ciphertext):
    """ntru_decrypt: the message, or None if it refuses."""
    out, length = create_string_buffer(256), c_uint16()
    error = _lib.ntru_decrypt(ciphertext, _pair(public, private), _params(name), out, byref(length))
    return None if error & 0xFF else out.raw[: length.value]


# Its functions for single steps, which no header declares. Polynomials come back as lists.


def _dense(values=()):
    """An NtruIntPoly: N, and then the coefficients."""
    return (c_uint16 * 2048)(len(values), *(int(value) for value in values))


def _listed(dense):
    return dense[1 : 1 + dense[0]]


def _trits(dense):
    return [ctypes.c_int16(trit).value % 3 for trit in _listed(dense)]


def _from_sparse(params, sparse):
    words = (c_uint16 * 1003).from_buffer(sparse)
    plus, minus = set(words[PLUS:][: params.d]), set(words[MINUS:][: params.d])
    return [(index in plus) - (index in minus) for index in range(params.n)]


def polynomials(params, public, private):
    """h and t."""
    pair = _pair(public, private)
    h = (c_uint16 * 2048).from_buffer(pair, _PUBLIC_OFFSET + 2)
    return _listed(h), _from_sparse(params, (c_uint16 * 1003).from_buffer(pair, 2))


def coefficients(n, ciphertext):
    out = _dense()
    _lib.ntru_from_arr(ciphertext + bytes(16), n, 2048, out)
    return _listed(out)


def block_trits(n, block):
    out = _dense()
    _lib.ntru_from_sves(block + bytes(16), len(block) + 3, n, out)
    return _trits(out)


def seed(params, h, message, b):
    out = create_string_buffer(4096)
    _lib.ntru_get_seed(message, len(message), _dense(h), b, _params(params), out)
    return out.raw[: 3 + len(message) + 2 * len(b)]


def blinding(params, seed):
    out = create_string_buffer(8192)
    _lib.ntru_gen_blind_poly(seed, len(seed), _params(params), out)
    return _from_sparse(params, out)


def mask(params, rh):
    text, out = create_string_buffer(4096), _dense()
    _lib.ntru_to_arr4(_dense(rh), text)
    _lib.ntru_MGF(text, (2 * params.n + 7) // 8, _params(params), out)
    return _trits(out)


def opened(params, private, c):
    """m', as decryption finds it."""
    out = _dense()
    _lib.ntru_decrypt_poly(_dense(c), _pair(private=private), params.q, out)
    return _trits(out)


class SeededRng:
    """A repeatable `rng` that counts its calls."""

    def __init__(self, seed):
        self._random, self.calls = random.Random(seed), 0

    def __call__(self, length):
        self.calls += 1
        return self._random.randbytes(length)
