"""What a freshly loaded overlay must get right before any user data goes through it."""

import hashlib
from functools import cache

import numpy as np

from .._native import lib
from ..errors import NtruError, OverlayError
from ..hardware.packets import MAX_N, Q
from ..keys import KeyPair, generate_keypair
from ..libntru.batches import Decryption, Encryption, Engine
from .multiply import multiply


@cache
def _key_pairs() -> list[KeyPair]:
    """The quickest set for each hash function."""
    return [generate_keypair(name, seed=b"known answer") for name in ("EES659EP1", "EES1087EP1")]


def check_known_answers(fabric: object) -> None:
    """Compare a product of the largest size with numpy, and each hash's scheme with libntru."""
    engine = Engine(lib.ENGINE_FABRIC, fabric, verify=True)
    noise = np.frombuffer(hashlib.shake_128(b"known answer").digest(4 * MAX_N), "<u2")
    big, picks = noise.astype(np.int64).reshape(2, MAX_N)
    ternary = np.where(picks % 64 == 0, 1 - 2 * (picks >> 15), 0)
    try:
        multiply(engine, big % Q, ternary)
        for keys in _key_pairs():
            ciphertexts = Encryption(keys._native, keys.params, [b"known answer"]).run(engine)
            Decryption(keys._native, keys.params, ciphertexts).run(engine)
    except NtruError as error:
        raise OverlayError(f"the overlay failed its known-answer check: {error}") from error
