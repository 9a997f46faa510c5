"""The sets of every mechanism. Their figures are the C layer's."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from ..arguments import look_up
from ..native import lib
from ..native.kem_engine import designs_of
from ..native.kem_jobs import SCHEMES


@dataclass(frozen=True)
class ParameterSet:
    """One mechanism at one size."""

    name: str
    category: int  # of security, as its authors claimed it to NIST: 1, 3 or 5
    public_key_bytes: int
    private_key_bytes: int
    ciphertext_bytes: int
    secret_bytes: int
    designs: tuple[str, ...]  # the overlays that serve it

    def __str__(self) -> str:
        return self.name


def _describe(name: str, scheme: Any) -> ParameterSet:
    sizes = scheme.public_bytes, scheme.private_bytes, scheme.ciphertext_bytes, lib.KEM_SECRET_BYTES
    return ParameterSet(name, scheme.category, *sizes, designs_of(scheme.engines))


PARAMETER_SETS: Mapping[str, ParameterSet] = MappingProxyType(
    {name: _describe(name, scheme) for name, scheme in SCHEMES.items()}
)


def find_params(params: ParameterSet | str) -> ParameterSet:
    """Look a set up by its name, in any letter case."""
    name = params.name if isinstance(params, ParameterSet) else params
    return look_up(PARAMETER_SETS, name, "parameter set")
