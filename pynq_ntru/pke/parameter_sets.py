"""The two sets. Their figures are the C layer's."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from ..arguments import look_up
from ..native.pke_calls import SETS


@dataclass(frozen=True)
class ParameterSet:
    """ntru-pke at one size."""

    name: str
    n: int
    public_key_bytes: int
    private_key_bytes: int  # a pair's: the reference's private key ends in the public one
    ciphertext_bytes: int
    max_message_bytes: int

    def __str__(self) -> str:
        return self.name


PARAMETER_SETS: Mapping[str, ParameterSet] = MappingProxyType(
    {
        name: ParameterSet(name, c.n, c.public_bytes, c.pair_bytes, c.public_bytes, c.message_bytes)
        for name, c in SETS.items()
    }
)


def find_params(params: ParameterSet | str) -> ParameterSet:
    """Look a set up by its name, in any letter case."""
    name = params.name if isinstance(params, ParameterSet) else params
    return look_up(PARAMETER_SETS, name, "parameter set")
