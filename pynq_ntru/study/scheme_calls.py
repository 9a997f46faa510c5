"""The calls that are timed on a board and counted off it, for ntru-pke and the mechanisms."""

from collections.abc import Callable
from functools import partial
from inspect import signature

from .. import kem, pke

Calls = dict[str, Callable[..., object]]  # by operation; each has its keys and data already


def takes_overlay(call: Callable[..., object]) -> bool:
    """Some keys are made in software only."""
    return "overlay" in signature(call).parameters


def pke_calls(name: str) -> Calls:
    """On a longest message."""
    keys = pke.generate_keypair(name)
    message = bytes(range(keys.params.max_message_bytes))
    return {
        "generate": partial(pke.generate_keypair, name),
        "encrypt": partial(pke.encrypt, message, keys.public),
        "decrypt": partial(pke.decrypt, pke.encrypt(message, keys.public), keys),
    }


def kem_calls(name: str) -> Calls:
    """On a new pair of keys."""
    keys = kem.generate_keypair(name)
    return {
        "generate": partial(kem.generate_keypair, name),
        "encapsulate": partial(kem.encapsulate, keys.public),
        "decapsulate": partial(kem.decapsulate, kem.encapsulate(keys.public)[0], keys.private),
    }
