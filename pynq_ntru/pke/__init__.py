"""ntru-pke, the NTRUEncrypt of NIST's first round. It is here to be studied."""

from .keys import KeyPair, PublicKey, generate_keypair
from .parameter_sets import PARAMETER_SETS, ParameterSet
from .scheme import decrypt, encrypt

__all__ = [
    "PARAMETER_SETS",
    "KeyPair",
    "ParameterSet",
    "PublicKey",
    "decrypt",
    "encrypt",
    "generate_keypair",
]
