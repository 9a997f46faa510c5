"""Public keys, private keys and key pairs. Each is validated when it is made."""

import hashlib
import hmac
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

from ..arguments import as_bytes
from ..errors import ArgumentError, ArgumentTypeError, InvalidKeyError
from ..native import ffi, lib
from ..native.direct import address_of
from .libntru import exports
from .libntru.parameter_sets import ParameterSet, find_params, native_params
from .status import raise_for

if TYPE_CHECKING:
    from .ring import Coefficients

DEFAULT_PARAMS = "EES1171EP1"  # libntru's choice for 256 bits
MAX_SEED_BYTES = 0xFFFF

K = TypeVar("K", bound="_Key")


def _import(public: "PublicKey", private: "PrivateKey | None") -> Any:
    secret = ffi.NULL if private is None else private.to_bytes()
    key = lib.ntru_key_import(native_params(public.params), public.to_bytes(), secret)
    if key == ffi.NULL:
        raise MemoryError
    return ffi.gc(key, lib.ntru_key_free)


def _as_array(coefficients: list[int]) -> "Coefficients":
    import numpy as np  # not above: the commands on files start sooner without it

    return np.array(coefficients, np.int64)


class _Key:
    def __init__(self, data: bytes, params: ParameterSet | str | None = None) -> None:
        self._data = as_bytes(data, "a key")
        self._params = self._check(self._data, None if params is None else find_params(params))

    @staticmethod
    def _check(data: bytes, wanted: ParameterSet | None) -> ParameterSet:
        raise NotImplementedError

    @classmethod
    def from_bytes(cls: type[K], data: bytes, params: ParameterSet | str | None = None) -> K:
        """Read libntru's export format. `params` is needed only for a public key of N = 1087."""
        return cls(data, params)

    @classmethod
    def _generated(cls: type[K], export: Any, params: ParameterSet) -> K:
        """libntru's own needs no parsing. The pair's check still covers what it says."""
        key = cls.__new__(cls)
        key._data, key._params = ffi.buffer(export)[:], params
        return key

    def to_bytes(self) -> bytes:
        """The key in libntru's export format."""
        return self._data

    @property
    def params(self) -> ParameterSet:
        """The key's parameter set."""
        return self._params

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Key):
            return NotImplemented
        return self._params == other._params and hmac.compare_digest(self._data, other._data)

    def __hash__(self) -> int:
        return hash((self._params, self._data))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._data, self._params.name)


class PublicKey(_Key):
    """What encrypts."""

    _check = staticmethod(exports.check_public)
    _address: int  # of the C layer's copy, which is made on first use, being ten times the size

    def coefficients(self) -> "Coefficients":
        """The polynomial h, from x^0 up, in 0 to q - 1."""
        return _as_array(exports.public_coefficients(self._data, self._params))

    def __repr__(self) -> str:
        return f"<PublicKey {self.params} {hashlib.sha256(self._data).hexdigest()[:16]}>"


class PrivateKey(_Key):
    """What decrypts, together with its public key."""

    _check = staticmethod(exports.check_private)

    def coefficients(self) -> "Coefficients":
        """The secret polynomial t of -1, 0 and 1, from x^0 up, where f = 1 + 3t."""
        return _as_array(exports.private_coefficients(self._data, self._params))

    def __repr__(self) -> str:
        return f"<PrivateKey {self.params}>"


@dataclass(frozen=True)
class KeyPair:
    """Two halves that belong together. Decryption needs both, as it re-encrypts to check."""

    public: PublicKey
    private: PrivateKey
    # Each pair has its own. ClassVar only keeps them from being fields.
    _native: ClassVar[Any]
    _address: ClassVar[int]

    def __post_init__(self) -> None:
        if not isinstance(self.public, PublicKey) or not isinstance(self.private, PrivateKey):
            kinds = f"{type(self.public).__name__} and {type(self.private).__name__}"
            raise ArgumentTypeError(f"a KeyPair takes a PublicKey and a PrivateKey, not {kinds}")
        if self.public.params != self.private.params:
            raise InvalidKeyError(
                f"the public key is for {self.public.params}, "
                f"and the private key for {self.private.params}"
            )
        object.__setattr__(self, "_native", _import(self.public, self.private))
        object.__setattr__(self, "_address", address_of(self._native))
        if not lib.ntru_key_halves_match(self._native):
            raise InvalidKeyError("the public and the private key do not belong together")

    @property
    def params(self) -> ParameterSet:
        """The keys' parameter set."""
        return self.public.params

    def __reduce__(self) -> tuple[Any, ...]:
        return KeyPair, (self.public, self.private)


def native_key(key: PublicKey | KeyPair) -> Any:
    """The C layer's copy, which is zeroed when `key` is freed."""
    held = vars(key)
    if "_address" not in held:  # of two threads' copies, both must use the one that is kept
        held["_address"] = address_of(
            held.setdefault("_native", _import(cast(PublicKey, key), None))
        )
    return held["_native"]


def generate_keypair(
    params: ParameterSet | str = DEFAULT_PARAMS, seed: bytes | None = None
) -> KeyPair:
    """Make a key pair in libntru. A `seed` gives the keys of its CTR_DRBG, and is as secret."""
    chosen = find_params(params)
    if seed is not None:
        seed = as_bytes(seed, "a seed")
        if not 1 <= len(seed) <= MAX_SEED_BYTES:
            raise ArgumentError(f"a seed has 1 to {MAX_SEED_BYTES} bytes, not {len(seed)}")
    public = ffi.new("uint8_t[]", exports.public_length(chosen))
    private = ffi.new("uint8_t[]", exports.private_length(chosen))
    raise_for(
        lib.ntru_key_generate(
            native_params(chosen), seed or ffi.NULL, len(seed or b""), public, private
        )
    )
    return KeyPair(PublicKey._generated(public, chosen), PrivateKey._generated(private, chosen))
