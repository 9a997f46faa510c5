"""Validation of libntru's key exports, which libntru itself takes on trust.

Public:  N, q (16 bits, big-endian), then N coefficients of 11 bits, least significant bit first.
Private: N, q, a flag byte, the counts of +1 and of -1, then their indices, packed the same way.

This uses no numpy, whose import would be a third of what a command on files takes to start.
"""

import struct

from ...errors import InvalidKeyError
from .parameter_sets import PARAMETER_SETS, ParameterSet

_PUBLIC_HEADER = struct.Struct(">HH")
_PRIVATE_HEADER = struct.Struct(">HHBHH")
_TERNARY_FLAGS = 3


def _index_bits(params: ParameterSet) -> int:
    return (params.n - 1).bit_length()


def public_length(params: ParameterSet) -> int:
    """Bytes in a public key's export."""
    return _PUBLIC_HEADER.size + params.ciphertext_bytes


def private_length(params: ParameterSet) -> int:
    """Bytes in a private key's export."""
    return _PRIVATE_HEADER.size + (params.weight * _index_bits(params) + 7) // 8


def _unpack(packed: bytes, count: int, width: int, kind: str) -> list[int]:
    eights = (int.from_bytes(packed[i : i + width], "little") for i in range(0, len(packed), width))
    shifts, mask = range(0, 8 * width, width), (1 << width) - 1
    values = [eight >> shift & mask for eight in eights for shift in shifts]
    if any(values[count:]):
        raise InvalidKeyError(f"the {kind} key is damaged: its unused last bits are not zero")
    return values[:count]


def _identify(data: bytes, wanted: ParameterSet | None, kind: str) -> ParameterSet:
    length_of, other_length_of, other_kind = {
        "public": (public_length, private_length, "private"),
        "private": (private_length, public_length, "public"),
    }[kind]
    if len(data) < _PRIVATE_HEADER.size:
        raise InvalidKeyError(f"the {kind} key is too short to be one: {len(data)} bytes")
    ring = _PUBLIC_HEADER.unpack_from(data)
    same_ring = [params for params in PARAMETER_SETS.values() if (params.n, params.q) == ring]
    if not same_ring:
        raise InvalidKeyError(f"this is no libntru {kind} key: its N and q match no parameter set")

    fitting = [params for params in same_ring if length_of(params) == len(data)]
    names = " or ".join(params.name for params in fitting)
    if any(other_length_of(params) == len(data) for params in same_ring):
        raise InvalidKeyError(f"this is a {other_kind} key, where a {kind} key is needed")
    if not fitting:
        lengths = " or ".join(sorted({str(length_of(params)) for params in same_ring}))
        raise InvalidKeyError(f"the {kind} key has {len(data)} bytes; it should have {lengths}")
    if wanted is not None and wanted not in fitting:
        raise InvalidKeyError(f"this {kind} key is for {names}, not for {wanted}")
    if wanted is None and len(fitting) > 1:
        raise InvalidKeyError(f"this {kind} key could be for {names}: name its params")
    return wanted or fitting[0]


def public_coefficients(data: bytes, params: ParameterSet) -> list[int]:
    """h, from a public key of the right length."""
    return _unpack(data[_PUBLIC_HEADER.size :], params.n, params.q.bit_length() - 1, "public")


def _read_indices(data: bytes, params: ParameterSet) -> list[int]:
    return _unpack(data[_PRIVATE_HEADER.size :], params.weight, _index_bits(params), "private")


def private_coefficients(data: bytes, params: ParameterSet) -> list[int]:
    """t, from a sound private key."""
    signs = dict(zip(_read_indices(data, params), [1] * params.d + [-1] * params.d, strict=True))
    return [signs.get(index, 0) for index in range(params.n)]


def check_public(data: bytes, wanted: ParameterSet | None) -> ParameterSet:
    """Return the set of a sound public key, or raise InvalidKeyError."""
    params = _identify(data, wanted, "public")
    h = public_coefficients(data, params)
    # g(1) = 0, so h(1) = 0. A damaged key would encrypt what nobody can decrypt.
    if sum(h) % params.q or not any(h):
        raise InvalidKeyError("the public key is damaged: no private key can belong to it")
    return params


def check_private(data: bytes, wanted: ParameterSet | None) -> ParameterSet:
    """Return the set of a sound private key, or raise InvalidKeyError."""
    params = _identify(data, wanted, "private")
    if _PRIVATE_HEADER.unpack_from(data)[2:] != (_TERNARY_FLAGS, params.d, params.d):
        raise InvalidKeyError(f"the private key is damaged: its header is not that of {params}")
    indices = _read_indices(data, params)
    if max(indices) >= params.n or len(set(indices)) < len(indices):
        raise InvalidKeyError("the private key is damaged: an index is out of range or repeated")
    return params
