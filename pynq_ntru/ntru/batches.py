"""Lays a batch out in memory, and makes the one call into C. Lengths are checked here."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from ..errors import ArgumentError, DecryptionError
from ..native import ffi, lib
from ..native.caller import Caller, Rng
from .keys import KeyPair, PublicKey, native_key
from .status import raise_for


@dataclass(frozen=True)
class Engine:
    """Where a batch runs."""

    kind: int
    link: Any = ffi.NULL
    verify: bool = False

    @property
    def fabric(self) -> Any:
        """Its C `struct fabric`, or None in software."""
        return self.link.fabric if self.link else None


STOCK = Engine(lib.NTRU_ENGINE_STOCK)
SOFTWARE = Engine(lib.NTRU_ENGINE_SOFTWARE)


class Batch:
    """A C `struct ntru_batch`, and the memory that it points to."""

    def __init__(
        self, key: Any, messages: bytearray, lengths: bytearray, ciphertexts: bytearray, rng: Rng
    ) -> None:
        self.messages, self.lengths, self.ciphertexts = messages, lengths, ciphertexts
        self._key, self._caller = key, Caller(rng)
        self.native = ffi.new("struct ntru_batch *")
        self.native.key = key
        self.native.caller = self._caller.native[0]
        self.native.count = len(lengths)
        self.native.messages = ffi.from_buffer("uint8_t[]", messages)
        self.native.lengths = ffi.from_buffer("uint8_t[]", lengths)
        self.native.ciphertexts = ffi.from_buffer("uint8_t[]", ciphertexts)

    def aim(self, engine: Engine) -> Any:
        """The struct, set to run on `engine`."""
        self.native.engine = engine.kind
        self.native.link = engine.link
        self.native.verify = engine.verify
        return self.native


class Encryption(Batch):
    """Messages to encrypt under one key."""

    def __init__(
        self, key: PublicKey | KeyPair, messages: Sequence[bytes], rng: Rng = os.urandom
    ) -> None:
        params, lengths = key.params, list(map(len, messages))
        longest = max(lengths, default=0)
        if longest > params.max_message_bytes:
            which = f"message {lengths.index(longest)}" if len(lengths) > 1 else "the message"
            raise ArgumentError(
                f"{which} has {longest} bytes; {params} takes at most {params.max_message_bytes}"
            )
        self._size = params.ciphertext_bytes
        room = bytearray(self._size * len(messages))
        super().__init__(native_key(key), bytearray().join(messages), bytearray(lengths), room, rng)

    def run(self, engine: Engine) -> list[bytes]:
        """Encrypt them all."""
        raise_for(lib.ntru_batch_encrypt(self.aim(engine)), engine.fabric)
        view, size = ffi.buffer(self.native.ciphertexts, len(self.ciphertexts)), self._size
        return [view[start : start + size] for start in range(0, len(view), size)]


class Decryption(Batch):
    """Ciphertexts to decrypt under one key pair."""

    def __init__(self, keys: KeyPair, ciphertexts: Sequence[bytes]) -> None:
        key, params = native_key(keys), keys.params
        for index, ciphertext in enumerate(ciphertexts):
            if len(ciphertext) != params.ciphertext_bytes:
                error = DecryptionError(
                    f"the ciphertext has {len(ciphertext)} bytes; "
                    f"those of {params} have {params.ciphertext_bytes}"
                )
                error.index = index
                raise error
        count = len(ciphertexts)
        room = bytearray(params.max_message_bytes * count)
        super().__init__(key, room, bytearray(count), bytearray().join(ciphertexts), os.urandom)

    def run(self, engine: Engine) -> list[bytes]:
        """Decrypt them all, or raise for the first that is refused."""
        try:
            raise_for(lib.ntru_batch_decrypt(self.aim(engine)), engine.fabric)
            view = ffi.buffer(self.native.messages, len(self.messages))
            ends = zip(accumulate(self.lengths), self.lengths, strict=True)
            return [view[end - length : end] for end, length in ends]
        except DecryptionError as error:
            error.index = self.native.done
            raise
        finally:
            self.messages[:] = bytes(len(self.messages))
