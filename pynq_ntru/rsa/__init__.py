"""RSA signatures, by OpenSSL or in the `rsa` design."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .signing import sign

__all__ = ["sign"]


def __getattr__(name: str) -> Any:
    """On first use, since the platform imports this package only to list its design."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".signing", __name__), name)
