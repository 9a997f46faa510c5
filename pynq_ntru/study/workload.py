"""What every figure of the study times: one attempt on a longest message, with the key loaded."""

import hashlib
from dataclasses import dataclass
from functools import cache
from itertools import count

from ..errors import DecryptionError, OverlayError
from ..ntru.batches import STOCK, Decryption, Encryption, Engine
from ..ntru.keys import KeyPair, generate_keypair
from ..ntru.libntru.parameter_sets import ParameterSet

OPERATIONS = ("encrypt", "decrypt")
MAX_BATCH = 100_000
MULTIPLICATIONS = {"encrypt": 1, "decrypt": 2}


@dataclass(frozen=True)
class Workload:
    """Public test data, and stock libntru's ciphertext for it."""

    keys: KeyPair
    message: bytes
    salt: bytes  # passes the weight check
    ciphertext: bytes

    def run(self, operation: str, engine: Engine) -> None:
        """Make one call, and check its result."""
        if operation == "encrypt":
            made = Encryption(self.keys, [self.message], lambda _: self.salt).run(engine)
            right = made == [self.ciphertext]
        else:
            right = self.are_its_ciphertexts([self.ciphertext], engine)
        if not right:
            raise wrong_result(operation)

    def are_its_ciphertexts(self, ciphertexts: list[bytes], engine: Engine = STOCK) -> bool:
        """Whether each one decrypts to the message."""
        try:
            messages = Decryption(self.keys, ciphertexts).run(engine)
        except DecryptionError:
            return False
        return set(messages) == {self.message}


def wrong_result(operation: str) -> OverlayError:
    """The error for a result that is not libntru's."""
    return OverlayError(f"the result of {operation} differs from stock libntru's")


@cache
def workload(params: ParameterSet) -> Workload:
    """The same in every run, so that cycle and instruction counts can be repeated."""
    keys = generate_keypair(params, seed=b"study")
    message = hashlib.shake_128(b"message").digest(params.max_message_bytes)
    attempts, salts = count(), []

    def draw(length: int) -> bytes:
        salts.append(hashlib.shake_128(b"salt %d" % next(attempts)).digest(length))
        return salts[-1]

    (ciphertext,) = Encryption(keys, [message], draw).run(STOCK)
    return Workload(keys, message, salts[-1], ciphertext)
