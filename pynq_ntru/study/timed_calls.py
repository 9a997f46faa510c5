"""The study's workload as C alone runs it, for the stopwatch and for the instruction counter."""

import time

from ..native import ffi, lib
from ..ntru.batches import Decryption, Encryption, Engine
from ..ntru.status import raise_for
from .workload import Workload, wrong_result


class TimedCalls:
    """So many copies of a workload, laid out for C."""

    def __init__(self, work: Workload, operation: str, copies: int) -> None:
        self._work, self._operation, self._copies = work, operation, copies
        self._decrypts = operation == "decrypt"
        self._batch = (
            Decryption(work.keys, [work.ciphertext] * copies)
            if self._decrypts
            else Encryption(work.keys, [work.message] * copies)
        )

    def singly(self, engine: Engine) -> list[int]:
        """The nanoseconds of each, as a call of its own."""
        nanoseconds = ffi.new("uint64_t[]", self._copies)
        status = lib.ntru_time_calls(self._batch.aim(engine), self._decrypts, nanoseconds)
        raise_for(status, engine.fabric)
        return list(nanoseconds)

    def together(self, engine: Engine) -> int:
        """The nanoseconds of all in one call, with one passage through cffi."""
        function = lib.ntru_batch_decrypt if self._decrypts else lib.ntru_batch_encrypt
        batch = self._batch.aim(engine)
        began = time.perf_counter_ns()
        status = function(batch)
        ended = time.perf_counter_ns()
        raise_for(status, engine.fabric)
        return ended - began

    def check(self, expected: bytes | None = None) -> None:
        """Raise unless each ciphertext is `expected`, or else decrypts to the message."""
        work, ciphertexts = self._work, list(set(self._batch.ciphertexts))
        right = ciphertexts == [expected] if expected else work.are_its_ciphertexts(ciphertexts)
        if not right or set(self._batch.messages) != {work.message}:
            raise wrong_result(self._operation)
