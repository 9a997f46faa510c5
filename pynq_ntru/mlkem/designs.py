"""The family's one design."""

from ..hardware.designs import Design

MLKEM = Design(
    name="mlkem",
    family="mlkem",
    summary="all of ML-KEM, for its three sets",
    module="mlkem_design",
    code=8,
    m_range=(1,),
    default_m=1,
    buffer_words=8192,
    wipe_cycles=2048,
    targets={1: 137.5},
    shipped={1: 137.5},
)

DESIGNS = {MLKEM.name: MLKEM}
