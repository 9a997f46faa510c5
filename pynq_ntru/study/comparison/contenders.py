"""Each parameter set of each scheme: what it claims, and the calls that a user makes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from cryptography.hazmat.primitives.asymmetric.rsa import generate_private_key

from ... import kem, pke, rsa
from ...ntru.keys import generate_keypair
from ...ntru.libntru.exports import private_length, public_length
from ...ntru.libntru.parameter_sets import PARAMETER_SETS, ParameterSet
from ...ntru.scheme import decrypt, encrypt
from ..scheme_calls import Calls, kem_calls, pke_calls
from ..workload import workload

NTRUENCRYPT = "NTRUEncrypt"
HISTORY = ("Kyber", "NewHope")
# An operation's role is the key that it takes.
ROLES = {"generate": "generate"} | dict.fromkeys(("encrypt", "encapsulate"), "public")
ROLES |= dict.fromkeys(("decrypt", "decapsulate", "sign"), "private")

_KEM_SCHEMES = {"ntruhps": "NTRU-HPS", "ntruhrss": "NTRU-HRSS", "ML-KEM": "ML-KEM"}
_KEM_SCHEMES |= {name: name for name in HISTORY}
_CATEGORY_BITS = {1: 128, 3: 192, 5: 256}  # those of the AES key that NIST likens each to
_PKE_BITS = {"ntru-pke-443": 128, "ntru-pke-743": 256}
_RSA_BITS = {2048: 112, 3072: 128}  # NIST SP 800-57, against a classical computer


@dataclass(frozen=True)
class Contender:
    """Sizes are in bytes."""

    scheme: str
    params: str
    security_bits: int
    public_key_bytes: int
    private_key_bytes: int
    ciphertext_bytes: int
    baseline: str
    designs: tuple[str, ...]
    calls: Callable[[], Calls]  # makes keys, and gives each operation on them


def _ntruencrypt_calls(params: ParameterSet) -> Calls:
    work = workload(params)
    return {
        "generate": partial(generate_keypair, params),
        "encrypt": partial(encrypt, work.message, work.keys.public),
        "decrypt": partial(decrypt, work.ciphertext, work.keys),
    }


def _rsa_calls(bits: int) -> Calls:
    return {"sign": partial(rsa.sign, b"message", generate_private_key(65537, bits))}


def _sizes(params: kem.ParameterSet | pke.ParameterSet) -> tuple[int, int, int]:
    return params.public_key_bytes, params.private_key_bytes, params.ciphertext_bytes


def _contenders() -> Iterator[Contender]:
    multipliers, karatsuba = ("lite", "stream"), "our C, with Karatsuba"
    for name, params in PARAMETER_SETS.items():
        sizes = public_length(params), private_length(params), params.ciphertext_bytes
        designs, calls = (*multipliers, "sves", "sves-array"), partial(_ntruencrypt_calls, params)
        yield Contender(NTRUENCRYPT, name, params.security_bits, *sizes, "libntru", designs, calls)
    for name, bits in _PKE_BITS.items():
        sizes, calls = _sizes(pke.PARAMETER_SETS[name]), partial(pke_calls, name)
        yield Contender("ntru-pke", name, bits, *sizes, karatsuba, multipliers, calls)
    for name, each in kem.PARAMETER_SETS.items():
        (scheme,) = (scheme for start, scheme in _KEM_SCHEMES.items() if name.startswith(start))
        baseline = karatsuba if each.designs == multipliers else "our C, with an NTT"
        bits, calls = _CATEGORY_BITS[each.category], partial(kem_calls, name)
        yield Contender(scheme, name, bits, *_sizes(each), baseline, each.designs, calls)
    for size, bits in _RSA_BITS.items():
        sizes = size // 8, 5 * size // 16, size // 8  # the modulus, the CRT's numbers, a signature
        calls = partial(_rsa_calls, size)
        yield Contender("RSA", f"RSA-{size}", bits, *sizes, "OpenSSL", ("rsa",), calls)


@cache
def contenders() -> dict[str, Contender]:
    """By their sets' names."""
    return {each.params: each for each in _contenders()}
