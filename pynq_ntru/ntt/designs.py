"""The NTT family's design."""

from ..hardware.designs import Design

NTT = Design(
    name="ntt",
    family="ntt",
    summary="number-theoretic transforms and products for Kyber, ML-KEM and NewHope",
    module="ntt_design",
    code=7,
    m_range=(1, 2, 4),
    default_m=4,
    buffer_words=1 << 13,
    wipe_cycles=8192,
    targets={4: 137.5},
    shipped=dict.fromkeys((1, 2, 4), 137.5),
)

DESIGNS = {NTT.name: NTT}
