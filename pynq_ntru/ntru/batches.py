"""Lays a batch out in memory, and makes the one call into C. Lengths are checked here."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ..errors import ArgumentError, DecryptionError, OverlayError
from ..native import ffi, lib
from ..native.blocks import MAKE_BLOCKS, GivenBlocks, NewBlocks, SecretBlocks
from ..native.caller import Caller, Rng
from .keys import KeyPair, PublicKey, native_key
from .status import raise_for


class Linked:
    """What the scheme needs of an NtruOverlay, known without importing pynq."""

    link: Any  # a C `struct ntru_link`
    _link_address: int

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

    def __init__(self, key: Any, messages: GivenBlocks | SecretBlocks, rng: Rng) -> None:
        self._key, self._caller = key, Caller(rng)
        self.native = ffi.new("struct ntru_batch *")
        self.native.key = key
        self.native.caller = self._caller.native[0]
        self.native.count = len(messages.lengths)
        self.native.messages, self.native.lengths = messages.pointers, messages.lengths

    def _aim(self, engine: Engine) -> Any:
        self.native.engine = engine.kind
        self.native.link = engine.link
        self.native.verify = engine.verify
        self.native.takes_turn = engine.overlay is not None
        return self.native

    def aim(self, engine: Engine) -> Any:
        """The struct, set to run on `engine`, for whoever makes the call itself."""
        return self._aim(engine)

    def _call(self, function: Any, engine: Engine) -> None:
        status = function(self._aim(engine))
        if engine.overlay is not None:
            raise_for_call(status, engine.overlay)
        raise_for(status, engine.fabric)


class Encryption(Batch):
    """Messages to encrypt under one key."""

    def __init__(
        self, key: PublicKey | KeyPair, messages: Iterable[bytes], rng: Rng = os.urandom
    ) -> None:
        params = key.params
        self._given = given = GivenBlocks(messages, "message", 0, params.max_message_bytes)
        if given.misfit is not None:
            which = f"message {given.misfit}" if len(given.blocks) > 1 else "the message"
            raise ArgumentError(
                f"{which} has {len(given.blocks[given.misfit])} bytes; "
                f"{params} takes at most {params.max_message_bytes}"
            )
        self._size = params.ciphertext_bytes
        self.ciphertexts: Sequence[bytes] = ()
        super().__init__(native_key(key), given, rng)

    @property
    def messages(self) -> Sequence[bytes]:
        """As they were given."""
        return self._given.blocks

    def _make_room(self) -> NewBlocks:
        """Anew for each run, as the last one's results may have been handed out."""
        self._made = made = NewBlocks(len(self._given.blocks), self._size)
        self.ciphertexts, self.native.ciphertexts = made.blocks, made.pointers
        return made

    def aim(self, engine: Engine) -> Any:
        self._make_room().make_all()  # so that no old ciphertext can pass for a new one
        self.native.make_ciphertexts = ffi.NULL
        return super().aim(engine)

    def run(self, engine: Engine) -> list[bytes]:
        """Encrypt them all."""
        made = self._make_room()
        self.native.make_ciphertexts, self.native.maker = MAKE_BLOCKS, made.native
        self._call(lib.ntru_batch_encrypt, engine)
        return made.blocks


class Decryption(Batch):
    """Ciphertexts to decrypt under one key pair."""

    def __init__(self, keys: KeyPair, ciphertexts: Iterable[bytes]) -> None:
        params, size = keys.params, keys.params.ciphertext_bytes
        self._given = given = GivenBlocks(ciphertexts, "ciphertext", size, size)
        if given.misfit is not None:
            length = len(given.blocks[given.misfit])
            error = DecryptionError(
                f"the ciphertext has {length} bytes; those of {params} have {size}"
            )
            error.index = given.misfit
            raise error
        self.ciphertexts: Sequence[bytes] = given.blocks
        self._found = SecretBlocks(len(given.blocks), params.max_message_bytes)
        super().__init__(native_key(keys), self._found, os.urandom)
        self.native.ciphertexts = given.pointers

    @property
    def messages(self) -> Sequence[bytes]:
        """As C has left them. `run` erases these."""
        return self._found.copy()

    def run(self, engine: Engine) -> list[bytes]:
        """Decrypt them all, or raise for the first that is refused."""
        try:
            self._call(lib.ntru_batch_decrypt, engine)
            return self._found.copy()
        except DecryptionError as error:
            error.index = self.native.done
            raise
        finally:
            self._found.erase()

    def run_past_refusals(self, engine: Engine) -> list[bytes | None]:
        """Decrypt them all, with None for each that is refused."""
        refused = self.native.refused = ffi.new("uint8_t[]", len(self.ciphertexts))
        try:
            results = zip(self.run(engine), ffi.buffer(refused)[:], strict=True)
            return [None if is_refused else message for message, is_refused in results]
        finally:
            self.native.refused = ffi.NULL
