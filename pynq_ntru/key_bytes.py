"""What the keys of `kem` and `pke` share."""

import hashlib
import hmac
from typing import Generic, Protocol, TypeVar


class _Named(Protocol):
    @property
    def name(self) -> str: ...


Params = TypeVar("Params", bound=_Named)


class KeyBytes(Generic[Params]):
    """A key that is known by its bytes and its set, and is made again from them when unpickled."""

    _data: bytes
    _params: Params

    def to_bytes(self) -> bytes:
        """The key as the scheme's specification writes it."""
        return self._data

    @property
    def params(self) -> Params:
        """The key's parameter set."""
        return self._params

    def _fingerprint(self) -> str:
        return hashlib.sha256(self._data).hexdigest()[:16]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, KeyBytes):
            return NotImplemented
        return self._params == other._params and hmac.compare_digest(self._data, other._data)

    def __hash__(self) -> int:
        return hash((self._params.name, self._data))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._data, self._params.name)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._params.name}>"
