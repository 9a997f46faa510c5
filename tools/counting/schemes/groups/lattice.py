"""Kyber, NewHope and ML-KEM, in software and through `ntt`."""

from functools import partial

from ..group import Group, kem_cases

# `multiplication` is exactly the work that the fabric takes over.
LATTICE_STAGES = {
    "multiplication": ["lattice_software_product"],
    "hashing": ["hash_digest"],
    "transfer": ["fabric_begin", "fabric_end", "lattice_fabric_product", "ntt_finish"],
}

GROUP = Group(
    cases=partial(kem_cases, "ntt"),
    overlays=[("NttOverlay", "ntt", 4)],
    folders=["hash", "kem", "lattice", "ntt", "secret"],
    stages=LATTICE_STAGES,
)
