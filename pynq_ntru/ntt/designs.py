"""The NTT family's designs."""

from dataclasses import replace

from ..hardware.descriptions import PIPELINES, Description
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
NTT_HLS = replace(
    NTT,
    name="ntt-hls",
    summary="ntt, with its core compiled from Python",
    module="ntt_hls_design",
    code=11,
    targets={4: 110},
    shipped={4: 137.5},
    description=Description(
        "ntt_core",
        ("ntt/hls/block_diagram.py", "ntt/hls/butterfly.py"),
        PIPELINES,
        parts=("wide_ram", "ntt_twiddle_rom"),
    ),
)

DESIGNS = {design.name: design for design in (NTT, NTT_HLS)}
