"""ntru-pke, on its longest messages."""

from collections.abc import Iterator
from functools import partial

from pynq_ntru import pke

from ..group import Case, Group
from . import ntrukem


def _cases() -> Iterator[Case]:
    for name, params in pke.PARAMETER_SETS.items():
        keys, message = pke.generate_keypair(name), bytes(range(params.max_message_bytes))
        yield name, "encrypt", partial(pke.encrypt, message, keys.public)
        yield name, "decrypt", partial(pke.decrypt, pke.encrypt(message, keys.public), keys)


GROUP = Group(
    cases=_cases,
    overlays=ntrukem.GROUP.overlays,
    folders=["hash", "pke", "ring", "secret"],
    stages=ntrukem.GROUP.stages,
)
