"""NTRU-HPS and NTRU-HRSS."""

from functools import partial

from ..group import Group, kem_cases

_STAGES = {
    "multiplication": ["ring_multiply_in_software"],
    "hashing": ["hash_digest"],
    "transfer": [
        *("fabric_begin", "fabric_end", "ring_list_terms"),
        *("ring_multiply_by_terms", "ring_start", "ring_finish"),
    ],
}

GROUP = Group(
    cases=partial(kem_cases, "stream"),
    overlays=[("NtruOverlay", "lite", 16), ("NtruOverlay", "stream", 64)],
    folders=["hash", "kem", "ntrukem", "ring", "secret"],
    stages=_STAGES,
)
