"""Key encapsulation: two parties get one secret, in software or through an overlay."""

from .keys import KeyPair, PrivateKey, PublicKey
from .operations import (
    decapsulate,
    decapsulate_many,
    encapsulate,
    encapsulate_many,
    generate_keypair,
)
from .parameter_sets import PARAMETER_SETS, ParameterSet

__all__ = [
    "PARAMETER_SETS",
    "KeyPair",
    "ParameterSet",
    "PrivateKey",
    "PublicKey",
    "decapsulate",
    "decapsulate_many",
    "encapsulate",
    "encapsulate_many",
    "generate_keypair",
]
