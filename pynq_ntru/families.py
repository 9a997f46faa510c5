"""The families of accelerators. docs/adding-a-design.md says what each one's folder holds."""

from importlib import import_module
from types import ModuleType

FAMILIES = [
    "ntru",
    "ntt",
    "mlkem",
    "rsa",
]


def family_module(family: str, name: str) -> ModuleType:
    """A family's `designs`, `headers` or `drivers`: the platform knows nothing else of it."""
    return import_module(f".{family}.{name}", __package__)
