"""ML-KEM, in software and through `mlkem`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from pynq_ntru import kem

from ..group import Case, Group, kem_cases
from .lattice import LATTICE_STAGES

BATCH = 100
_USUAL_SET = "ML-KEM-768"


def _cases() -> Iterator[Case]:
    yield from kem_cases("mlkem")
    public, private = kem.generate_keypair(_USUAL_SET)
    received = public.to_bytes()
    ciphertexts = [ciphertext for ciphertext, _ in kem.encapsulate_many(public, BATCH)]

    def encapsulate_to_a_new_key(overlay: Any) -> object:
        return kem.encapsulate(kem.PublicKey.from_bytes(received, _USUAL_SET), overlay=overlay)

    yield _USUAL_SET, "encapsulate to a new key", encapsulate_to_a_new_key
    yield _USUAL_SET, f"encapsulate {BATCH}", partial(kem.encapsulate_many, public, BATCH)
    yield _USUAL_SET, f"decapsulate {BATCH}", partial(kem.decapsulate_many, ciphertexts, private)


GROUP = Group(
    cases=_cases,
    overlays=[("MlKemOverlay", "mlkem", 1)],
    folders=["hash", "kem", "lattice", "mlkem", "secret"],
    stages={**LATTICE_STAGES, "transfer": ["fabric_begin", "fabric_end", "mlkem_run"]},
)
