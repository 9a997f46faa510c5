"""ML-KEM, in software and through `mlkem`."""

from functools import partial

from ..group import Group, kem_cases
from .lattice import LATTICE_STAGES

GROUP = Group(
    cases=partial(kem_cases, "mlkem"),
    overlays=[("MlKemOverlay", "mlkem", 1)],
    folders=["hash", "kem", "lattice", "mlkem", "secret"],
    stages={**LATTICE_STAGES, "transfer": ["fabric_begin", "fabric_end", "mlkem_run"]},
)
