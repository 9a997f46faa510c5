"""Public keys and key pairs, in the reference's bytes. Each is checked when it is made."""

import os
from functools import cached_property
from typing import ClassVar, TypeVar

from ..arguments import as_bytes
from ..errors import InvalidKeyError
from ..key_bytes import KeyBytes
from ..native.caller import Rng
from ..native.direct import address_of
from ..native.pke_calls import SETS, generate, import_key
from .parameter_sets import PARAMETER_SETS, ParameterSet, find_params

K = TypeVar("K", bound="_Key")


class _Key(KeyBytes[ParameterSet]):
    _kind: ClassVar[str]

    def __init__(self, data: bytes, params: ParameterSet | str | None = None) -> None:
        self._data = as_bytes(data, "a key")
        sets = PARAMETER_SETS.values() if params is None else [find_params(params)]
        lengths = {getattr(each, f"{self._kind}_key_bytes"): each for each in sets}
        if len(self._data) not in lengths:
            wanted = " or ".join(f"{length} bytes in {each}" for length, each in lengths.items())
            raise InvalidKeyError(f"a {self._kind} key has {wanted}, not {len(self._data)}")
        self._params = lengths[len(self._data)]
        self._native = import_key(SETS[self._params.name], self._data)
        self._address = address_of(self._native)

    @classmethod
    def from_bytes(cls: type[K], data: bytes, params: ParameterSet | str | None = None) -> K:
        """Read the reference's bytes. With `params`, a key of the other set is refused."""
        return cls(data, params)


class PublicKey(_Key):
    """What encrypts."""

    _kind = "public"

    def __repr__(self) -> str:
        return f"<PublicKey {self._params} {self._fingerprint()}>"


class KeyPair(_Key):
    """What decrypts. Its bytes are the reference's private key."""

    _kind = "private"

    @cached_property
    def public(self) -> PublicKey:
        """The half to hand out."""
        return PublicKey(self._data[-self._params.public_key_bytes :])


def generate_keypair(params: ParameterSet | str, *, rng: Rng = os.urandom) -> KeyPair:
    """Make a key pair, in software. `rng(8)` is called for each of the reference's random words."""
    return KeyPair(generate(SETS[find_params(params).name], rng))
