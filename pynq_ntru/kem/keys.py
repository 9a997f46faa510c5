"""Public keys, private keys and pairs. One that is read from bytes is checked at once."""

from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from ..arguments import as_bytes
from ..errors import ArgumentError, InvalidKeyError
from ..key_bytes import KeyBytes
from ..native import lib
from ..native.direct import address_of
from ..native.kem_jobs import SCHEMES, import_key, run_job
from .parameter_sets import PARAMETER_SETS, ParameterSet, find_params

K = TypeVar("K", bound="_Key")
SEED_BYTES = 64


class _Key(KeyBytes[ParameterSet]):
    _address: int  # of the C layer's copy; 0 for a generated key, until its first use

    def __init__(self, data: bytes, params: ParameterSet | str | None = None) -> None:
        self._data = as_bytes(data, "a key")
        self._params = self._identify(len(self._data), params)
        self._first_address()

    @classmethod
    def from_bytes(cls: type[K], data: bytes, params: ParameterSet | str | None = None) -> K:
        """Read the specification's bytes. `params` is needed where sets share a length."""
        return cls(data, params)

    @classmethod
    def _identify(cls, length: int, params: ParameterSet | str | None) -> ParameterSet:
        chosen = None if params is None else find_params(params)
        if chosen and length in cls._lengths(chosen):
            return chosen
        kind = "public" if issubclass(cls, PublicKey) else "private"
        fitting = [each for each in PARAMETER_SETS.values() if length in cls._lengths(each)]
        names = " or ".join(map(str, fitting))
        if chosen:
            sizes = " or ".join(map(str, cls._lengths(chosen)))
            hint = f", as one of {names} has" if fitting else ""
            raise InvalidKeyError(f"a {kind} key of {chosen} has {sizes} bytes, not {length}{hint}")
        if len(fitting) != 1:
            whose = f"may be of {names}: give params" if fitting else "is of no known set"
            raise InvalidKeyError(f"a {kind} key of {length} bytes {whose}")
        return fitting[0]

    @staticmethod
    def _lengths(params: ParameterSet) -> tuple[int, ...]:
        raise NotImplementedError

    def _import(self) -> Any:
        raise NotImplementedError

    def _first_address(self) -> int:
        """Of two threads' copies, both must use the one that is kept."""
        self._address = address_of(vars(self).setdefault("_copy", self._import()))
        return self._address

    def _native(self) -> Any:
        if not self._address:
            self._first_address()
        return vars(self)["_copy"]


class PublicKey(_Key):
    """What encapsulates."""

    @staticmethod
    def _lengths(params: ParameterSet) -> tuple[int, ...]:
        return (params.public_key_bytes,)

    def _import(self) -> Any:
        return import_key(SCHEMES[self._params.name], lib.KEM_PUBLIC, self._data)

    def __repr__(self) -> str:
        return f"<PublicKey {self._params} {self._fingerprint()}>"


class PrivateKey(_Key):
    """What decapsulates. One of ML-KEM may also be read from its seed of 64 bytes."""

    _generated = b""  # all that key generation gave, and then its coins if they are a seed

    @cached_property
    def _data(self) -> bytes:  # type: ignore[override]
        return self._generated[: self._params.private_key_bytes]

    @staticmethod
    def _lengths(params: ParameterSet) -> tuple[int, ...]:
        return params.private_key_bytes, *[SEED_BYTES] * SCHEMES[params.name].has_seed

    def _import(self) -> Any:
        scheme = SCHEMES[self._params.name]
        if not self._generated and len(self._data) == SEED_BYTES:
            ((generated,),) = run_job(scheme, lib.KEM_GENERATE, None, self._data)
            self._generated = generated + self._data
            del self._data
        if self._generated:
            return import_key(scheme, lib.KEM_GENERATED, self._generated)
        return import_key(scheme, lib.KEM_PRIVATE, self._data)

    def _seed(self) -> bytes:
        return self._generated[-SEED_BYTES:] if SCHEMES[self._params.name].has_seed else b""

    def to_seed(self) -> bytes:
        """The 64 bytes, d and z, that a key of ML-KEM was made from. They are as secret as it."""
        if not SCHEMES[self._params.name].has_seed:
            raise ArgumentError(f"a key of {self._params} has no seed form; use to_bytes()")
        if not self._seed():
            raise ArgumentError("this key was read from its long form, which has no seed in it")
        return self._seed()

    def __reduce__(self) -> tuple[object, ...]:
        return PrivateKey, (self._seed() or self._data, self._params.name)


class KeyPair(NamedTuple):
    """What `generate_keypair` gives."""

    public: PublicKey
    private: PrivateKey

    @property
    def params(self) -> ParameterSet:
        """The keys' parameter set."""
        return self.public.params


def generated_pair(generated: bytes, params: ParameterSet, public_at: int) -> KeyPair:
    """Keys that we have just made need no check."""
    public, private = object.__new__(PublicKey), object.__new__(PrivateKey)
    public._params = private._params = params
    public._address = private._address = 0
    public._data = generated[public_at : public_at + params.public_key_bytes]
    private._generated = generated
    return tuple.__new__(KeyPair, (public, private))  # which spares a call of Python
