"""What an overlay must get right. The answers are numpy's and stock libntru's."""

import hashlib
import random
from collections.abc import Sequence
from functools import cache

import numpy as np

from ..errors import DecryptionError, OverlayError
from .batches import STOCK, Decryption, Encryption, Engine
from .keys import KeyPair, generate_keypair
from .libntru.parameter_sets import PARAMETER_SETS
from .multiply import multiply
from .packets import MAX_N, Q

_QUICKEST_SETS = ("EES659EP1", "EES1087EP1")  # one for each hash function


@cache
def _keys(name: str) -> KeyPair:
    return generate_keypair(name, seed=b"known answer")


def _check_product(engine: Engine, q: int) -> None:
    """One of the largest size."""
    noise = np.frombuffer(hashlib.shake_128(b"known answer").digest(4 * MAX_N), "<u2")
    big, picks = noise.astype(np.int64).reshape(2, MAX_N)
    ternary = np.where(picks % 64 == 0, 1 - 2 * (picks >> 15), 0)
    multiply(engine.fabric, big % q, ternary, q, verify=True)


def _check_messages(engine: Engine, keys: KeyPair, lengths: Sequence[int]) -> list[bytes]:
    """Encrypt and decrypt a message of each length, and return the ciphertexts."""
    messages = [random.Random(length).randbytes(length) for length in lengths]
    expected = Encryption(keys, messages, random.Random(0).randbytes).run(STOCK)
    if Encryption(keys, messages, random.Random(0).randbytes).run(engine) != expected:
        raise OverlayError(f"a ciphertext of {keys.params} differs from libntru's")
    if Decryption(keys, expected).run(engine) != messages:
        raise OverlayError(f"libntru's ciphertext of {keys.params} decrypts to another message")
    return expected


def _check_refusal(engine: Engine, keys: KeyPair, ciphertext: bytes) -> None:
    try:
        Decryption(keys, [bytes([ciphertext[0] ^ 1]) + ciphertext[1:]]).run(engine)
    except DecryptionError:
        return
    raise OverlayError(f"an altered ciphertext of {keys.params} was accepted")


def check_briefly(engine: Engine) -> None:
    """A product, and the scheme with each hash function: the check before any user's data."""
    _check_product(engine, Q)
    for name in _QUICKEST_SETS:
        _check_messages(engine, _keys(name), [12])


def check_set(engine: Engine, name: str) -> None:
    """An empty message, a longest one, and an altered ciphertext."""
    keys = _keys(name)
    ciphertexts = _check_messages(engine, keys, [0, keys.params.max_message_bytes])
    _check_refusal(engine, keys, ciphertexts[0])


def check_thoroughly(engine: Engine, moduli: Sequence[int]) -> str:
    """A longest message on every set, an altered ciphertext, and a product for each modulus."""
    for name, params in PARAMETER_SETS.items():
        (ciphertext,) = _check_messages(engine, _keys(name), [params.max_message_bytes])
        if name == _QUICKEST_SETS[0]:
            _check_refusal(engine, _keys(name), ciphertext)
    for q in moduli:
        _check_product(engine, q)
    return (
        f"encryption and decryption on {len(PARAMETER_SETS)} sets against libntru, "
        f"a refused ciphertext, and a product mod {', '.join(map(str, moduli))}"
    )
