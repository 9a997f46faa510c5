"""The RSA family's one design."""

from ..hardware.designs import Design

RSA = Design(
    name="rsa",
    family="rsa",
    summary="Montgomery multiplication on limbs of M bits, for RSA",
    module="rsa_coprocessor",
    code=9,
    m_range=(16, 32, 64),
    default_m=64,
    buffer_words=4096,
    wipe_cycles=2048,
    targets={64: 137.5},
    shipped={64: 137.5},  # 125 MHz, plus the drivers' margin of 10%
)

DESIGNS = {RSA.name: RSA}
