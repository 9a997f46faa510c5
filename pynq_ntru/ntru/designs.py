"""The ways to divide NTRUEncrypt between the processor and the fabric."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..arguments import as_integer, look_up
from ..errors import ArgumentError
from ..hardware.descriptions import PIPELINES, Description
from ..hardware.designs import Design
from .array_packets import ENGINES
from .packets import MAX_N, MODULI, Q

# An operand and its wrapped-around copy of M - 1 coefficients share 2,048 memory places.
MAX_UNITS = 512
CORE = "ternary_multiplier"  # the module that every design multiplies with
_MULTIPLIER_PACKET_WORDS = 1 + 2 * MAX_N // 4  # a header and two full operands
_MULTIPLIER_TARGETS = {16: 150.0, 64: 125.0, MAX_UNITS: 100.0}


@dataclass(frozen=True, kw_only=True)
class NtruDesign(Design):
    """Each one serves the multiplier's packets."""

    family: str = "ntru"
    m_range: Sequence[int] = range(1, MAX_UNITS + 1)
    wipe_cycles: int = 4096
    moduli: tuple[int, ...] = MODULI
    whole_scheme: bool = False  # it serves the sves engine's packets too
    engines: int = 1  # with more, it serves bundles too
    driven_as: str = ""  # another design, if the processor does just the same for both

    @property
    def counted_path(self) -> str:
        """The design whose instruction counts hold for this one."""
        return self.driven_as or self.original.name

    def modulus(self, q: int) -> int:
        """Check a modulus."""
        q = as_integer(q, "q", min(MODULI), max(MODULI))
        if q not in self.moduli:
            choices = " or ".join(map(str, self.moduli))
            raise ArgumentError(f"{self.name} takes q = {choices}, not {q}")
        return q


# A shipped overlay aims at 142.9, 125 or 100 MHz, plus the drivers' margin of 10%.
LITE = NtruDesign(
    name="lite",
    summary="the multiplier behind AXI4-Lite registers",
    module="ntru_lite",
    code=1,
    has_dma=False,
    default_m=8,
    buffer_words=_MULTIPLIER_PACKET_WORDS,
    targets=_MULTIPLIER_TARGETS,
    shipped=dict.fromkeys((1, 2, 4, 8, 16), 157.2),
)
STREAM = NtruDesign(
    name="stream",
    summary="the multiplier behind a DMA engine",
    module="ntru_stream",
    code=2,
    default_m=8,
    buffer_words=_MULTIPLIER_PACKET_WORDS,
    targets=_MULTIPLIER_TARGETS,
    shipped=dict.fromkeys((1, 2, 4, 6, 8, 10, 16), 157.2) | dict.fromkeys((32, 64), 137.5),
)
SVES = NtruDesign(
    name="sves",
    summary="all of encryption and decryption behind a DMA engine",
    module="ntru_sves",
    code=3,
    default_m=128,
    buffer_words=1 << 18,  # a batch in one transfer
    targets={MAX_UNITS: 110},
    shipped={16: 110, 128: 110},
    moduli=(Q,),
    whole_scheme=True,
)
SVES_ARRAY = NtruDesign(
    name="sves-array",
    summary=f"{ENGINES} sves engines that share a batch",
    module="ntru_sves_array",
    code=5,
    m_range=range(1, 129),  # more would not fit the xc7z020's block RAM
    default_m=48,
    buffer_words=1 << 15,
    cached_words=36 * 1024 // 8,
    targets={128: 110},
    shipped={48: 110},
    moduli=(Q,),
    whole_scheme=True,
    engines=ENGINES,
)
STREAM_HLS = replace(
    STREAM,
    name="stream-hls",
    summary="stream, with its multiplier compiled from Python",
    module="ntru_stream_hls",
    code=10,
    m_range=range(1, 129),  # each unit takes half a tile of block RAM
    targets={128: 110},
    shipped={8: 137.5},
    driven_as=STREAM.name,
    description=Description(
        CORE, ("ntru/hls/block_diagram.py",), PIPELINES, parts=("wide_ram", "lut_fifo")
    ),
)

DESIGNS = {design.name: design for design in (LITE, STREAM, SVES, SVES_ARRAY, STREAM_HLS)}

# For a user's own block design.
IP_CORES = {
    "ntru_lite": ("NTRU multiplier on AXI4-Lite", "s_axi"),
    "ntru_axis": ("NTRU multiplier on AXI4-Stream", "s_axi s_axis m_axis"),
    "ntru_sves": ("NTRUEncrypt with its own DMA engine", "s_axi m_axi"),
    "ntru_pqc": ("NTRUEncrypt on the buses of the PQC Hardware API", "PDI SDI RDI DO"),
}


def find_design(name: str | NtruDesign) -> NtruDesign:
    """Look one of this family's designs up by name. A variant stands for itself."""
    return name if isinstance(name, NtruDesign) else look_up(DESIGNS, name, "design")
