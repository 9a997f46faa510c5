"""Lays a batch out in memory, and makes the one call into C. Lengths are checked here."""

import os
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..errors import ArgumentError, DecryptionError, OverlayError
from ..native import ffi, lib
from ..native.caller import Caller, Rng
from .keys import KeyPair, PublicKey, native_key
from .libntru.parameter_sets import ParameterSet
from .status import raise_for

# `struct` cuts a buffer into many bytes objects several times faster than a loop would.
_FIELDS = [b"%ds" % length for length in range(256)]


class Linked:
    """What the scheme needs of an NtruOverlay, known without importing pynq."""

    link: Any  # a C `struct ntru_link`

    def explain_closure(self) -> OverlayError:
        """The error for a call that found the overlay closed."""
        raise NotImplementedError


def raise_for_call(status: int, overlay: Linked | None) -> None:
    """Raise what stopped a call that took its own turn."""
    if overlay is None:
        raise_for(status)
    elif status == lib.STATUS_CLOSED:
        raise overlay.explain_closure()
    else:
        raise_for(status, overlay.link.fabric)


@dataclass(frozen=True)
class Engine:
    """Where a batch runs."""

    kind: int
    link: Any = ffi.NULL
    verify: bool = False
    overlay: Linked | None = None  # if given, C takes the turn at it; if not, the caller has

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
        self.native.takes_turn = engine.overlay is not None
        return self.native

    def _call(self, function: Any, engine: Engine) -> None:
        status = function(self.aim(engine))
        if engine.overlay is not None:
            raise_for_call(status, engine.overlay)
        raise_for(status, engine.fabric)


class Encryption(Batch):
    """Messages to encrypt under one key."""

    def __init__(
        self, key: PublicKey | KeyPair, messages: Sequence[bytes], rng: Rng = os.urandom
    ) -> None:
        params, lengths = key.params, list(map(len, messages))
        longest = max(set(lengths), default=0)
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
        self._call(lib.ntru_batch_encrypt, engine)
        fields = b"%ds" % self._size * len(self.lengths)
        return list(struct.Struct(fields).unpack(self.ciphertexts))


class Decryption(Batch):
    """Ciphertexts to decrypt under one key pair."""

    def __init__(self, keys: KeyPair, ciphertexts: Sequence[bytes]) -> None:
        key, params, count = native_key(keys), keys.params, len(ciphertexts)
        if set(map(len, ciphertexts)) - {params.ciphertext_bytes}:
            raise _wrong_length(ciphertexts, params)
        room = bytearray(params.max_message_bytes * count)
        super().__init__(key, room, bytearray(count), bytearray().join(ciphertexts), os.urandom)

    def run(self, engine: Engine) -> list[bytes]:
        """Decrypt them all, or raise for the first that is refused."""
        try:
            self._call(lib.ntru_batch_decrypt, engine)
            fields = b"".join(map(_FIELDS.__getitem__, self.lengths))
            return list(struct.Struct(fields).unpack_from(self.messages))
        except DecryptionError as error:
            error.index = self.native.done
            raise
        finally:
            self.messages[:] = bytes(len(self.messages))

    def run_past_refusals(self, engine: Engine) -> list[bytes | None]:
        """Decrypt them all, with None for each that is refused."""
        refused = self.native.refused = ffi.new("uint8_t[]", len(self.lengths))
        try:
            results = zip(self.run(engine), ffi.buffer(refused)[:], strict=True)
            return [None if is_refused else message for message, is_refused in results]
        finally:
            self.native.refused = ffi.NULL


def _wrong_length(ciphertexts: Sequence[bytes], params: ParameterSet) -> DecryptionError:
    size = params.ciphertext_bytes
    index, length = next(each for each in enumerate(map(len, ciphertexts)) if each[1] != size)
    error = DecryptionError(f"the ciphertext has {length} bytes; those of {params} have {size}")
    error.index = index
    return error
