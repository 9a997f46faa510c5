"""What every figure of the study times: longest messages, with the key loaded."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

from ..errors import DecryptionError, OverlayError
from ..ntru.batches import STOCK, Decryption, Encryption, Engine
from ..ntru.keys import KeyPair, generate_keypair
from ..ntru.libntru.parameter_sets import ParameterSet
from ..ntru.scheme import decrypt, decrypt_many, encrypt, encrypt_many

OPERATIONS = ("encrypt", "decrypt")
MAX_BATCH = 100_000
MULTIPLICATIONS = {"encrypt": 1, "decrypt": 2}
_MESSAGES_FOR_RETRIES = 1000


@dataclass(frozen=True)
class Workload:
    """Public test data, and stock libntru's ciphertext for it."""

    keys: KeyPair
    message: bytes
    salt: bytes  # passes the weight check
    ciphertext: bytes

    def run(self, operation: str, engine: Engine, batch: int = 1) -> None:
        """Make one call, with one attempt for each message, and check its results."""
        salts, ciphertexts = [self.salt], [self.ciphertext]
        for _, salt, ciphertext in islice(_encryptions(self.keys, self.message), 1, batch):
            salts.append(salt)
            ciphertexts.append(ciphertext)
        if operation == "encrypt":
            unused = iter(salts)
            encryption = Encryption(
                self.keys, [self.message] * batch, lambda _: next(unused, self.salt)
            )
            right = encryption.run(engine) == ciphertexts
        else:
            right = self.are_its_ciphertexts(ciphertexts, engine)
        if not right:
            raise wrong_result(operation)

    def are_its_ciphertexts(self, ciphertexts: list[bytes], engine: Engine = STOCK) -> bool:
        """Whether each one decrypts to the message."""
        try:
            messages = Decryption(self.keys, ciphertexts).run(engine)
        except DecryptionError:
            return False
        return set(messages) == {self.message}

    def python_call(self, operation: str, overlay: Any, batch: int) -> Callable[[], Any]:
        """The line that a user writes."""
        keys, message, ciphertext = self.keys, self.message, self.ciphertext
        messages, ciphertexts = _copies(message, batch), _copies(ciphertext, batch)
        if operation == "encrypt":
            if batch == 1:
                return lambda: encrypt(message, keys.public, overlay=overlay)
            return lambda: encrypt_many(messages, keys.public, overlay=overlay)
        if batch == 1:
            return lambda: decrypt(ciphertext, keys, overlay=overlay)
        return lambda: decrypt_many(ciphertexts, keys, overlay=overlay)


def wrong_result(operation: str) -> OverlayError:
    """The error for a result that is not libntru's."""
    return OverlayError(f"the result of {operation} differs from stock libntru's")


def _copies(data: bytes, number: int) -> list[bytes]:
    """Each lies in memory of its own, as different messages would."""
    return [bytes(bytearray(data)) for _ in range(number)]


def _encryptions(keys: KeyPair, message: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Stock libntru's, on a fixed row of salts: the attempts so far, the salt and the result."""
    salts: list[bytes] = []

    def draw(length: int) -> bytes:
        salts.append(hashlib.shake_128(b"salt %d" % len(salts)).digest(length))
        return salts[-1]

    while True:
        (ciphertext,) = Encryption(keys, [message], draw).run(STOCK)
        yield len(salts), salts[-1], ciphertext


@cache
def workload(params: ParameterSet) -> Workload:
    """The same in every run, so that cycle and instruction counts can be repeated."""
    keys = generate_keypair(params, seed=b"study")
    message = hashlib.shake_128(b"message").digest(params.max_message_bytes)
    _, salt, ciphertext = next(_encryptions(keys, message))
    return Workload(keys, message, salt, ciphertext)


def mean_attempts(params: ParameterSet, operation: str, batch: int) -> float:
    """For each message. A single call's figure is a median, and so has no retry."""
    return attempts_per_encryption(params) if batch > 1 and operation == "encrypt" else 1


@cache
def attempts_per_encryption(params: ParameterSet) -> float:
    """The mean over a long batch."""
    work = workload(params)
    encryptions = islice(_encryptions(work.keys, work.message), _MESSAGES_FOR_RETRIES)
    return max(attempts for attempts, *_ in encryptions) / _MESSAGES_FOR_RETRIES
