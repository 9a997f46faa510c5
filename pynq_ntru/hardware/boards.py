"""The supported boards. docs/boards.md gives the source of each fact."""

from dataclasses import dataclass, replace
from typing import Literal

from ..arguments import look_up


@dataclass(frozen=True)
class Family:
    """What all chips with one processor system share."""

    name: str  # as block_design.tcl calls it
    arch: str  # as `uname -m` prints it
    cpu: str
    max_clock_mhz: float  # of the fabric clock
    processor_ip: str
    control_port: str  # the AXI master that reaches the overlay's registers


ZYNQ_7000 = Family(
    name="zynq7",
    arch="armv7l",
    cpu="Cortex-A9",
    max_clock_mhz=250,
    processor_ip="xilinx.com:ip:processing_system7:5.5",
    control_port="M_AXI_GP0",
)
ZYNQ_ULTRASCALE = Family(
    name="zynq_ultrascale",
    arch="aarch64",
    cpu="Cortex-A53",
    max_clock_mhz=333,
    processor_ip="xilinx.com:ip:zynq_ultra_ps_e:3.4",
    control_port="M_AXI_HPM0_FPD",
)


@dataclass(frozen=True)
class Board:
    """What the drivers, the flows and the timing model know of a board."""

    name: str
    family: Family
    part: str
    flow: Literal["open", "vivado"]  # Vivado can also do what the open flow can
    base_address: int  # where the overlay's registers are mapped
    crystal_mhz: float  # the processor's, which feeds every PLL
    cpu_mhz: float
    pll_mhz: float  # the PLL that the fabric clock is divided from
    takes_bitstreams_of: "Board | None" = None
    aliases: tuple[str, ...] = ()

    @property
    def build_target(self) -> "Board":
        """The board for which this one's bitstreams are built, and under which they are kept."""
        return self.takes_bitstreams_of or self

    @property
    def max_clock_mhz(self) -> float:
        """The fastest fabric clock."""
        return self.family.max_clock_mhz


PYNQ_Z2 = Board(
    name="Pynq-Z2",
    family=ZYNQ_7000,
    part="xc7z020clg400-1",
    flow="open",
    base_address=0x4000_0000,
    crystal_mhz=50,
    cpu_mhz=650,
    pll_mhz=1000,
)
# The overlays use no pins, so their bits suit any board with the same die.
PYNQ_Z1 = replace(PYNQ_Z2, name="Pynq-Z1", takes_bitstreams_of=PYNQ_Z2)
ARTY_Z7_20 = replace(PYNQ_Z1, name="Arty-Z7-20")
ZYBO_Z7_20 = replace(PYNQ_Z1, name="Zybo-Z7-20", crystal_mhz=100 / 3, cpu_mhz=2000 / 3)
ZEDBOARD = replace(ZYBO_Z7_20, name="ZedBoard", part="xc7z020clg484-1", aliases=("Zed", "Pynq-Zed"))

KV260 = Board(
    name="KV260",
    family=ZYNQ_ULTRASCALE,
    part="xck26-sfvc784-2LV-c",
    flow="vivado",
    base_address=0xA000_0000,
    crystal_mhz=33.333,
    cpu_mhz=4000 / 3,
    pll_mhz=1000,
    aliases=("Kria-KV260",),
)
ZCU104 = Board(
    name="ZCU104",
    family=ZYNQ_ULTRASCALE,
    part="xczu7ev-ffvc1156-2-e",
    flow="vivado",
    base_address=0xA000_0000,
    crystal_mhz=33.333,
    cpu_mhz=1200,
    pll_mhz=1500,
)
ULTRA96 = Board(
    name="Ultra96",
    family=ZYNQ_ULTRASCALE,
    part="xczu3eg-sbva484-1-e",
    flow="vivado",
    base_address=0xA000_0000,
    crystal_mhz=33.333,
    cpu_mhz=1200,
    pll_mhz=1500,
    aliases=("Ultra96-v1", "Ultra96-v2"),  # the same die and package
)

BOARDS = {
    board.name: board
    for board in (PYNQ_Z2, PYNQ_Z1, ARTY_Z7_20, ZYBO_Z7_20, ZEDBOARD, KV260, ZCU104, ULTRA96)
}
_ALIASES = {alias: board for board in BOARDS.values() for alias in board.aliases}


def find_board(name: str) -> Board:
    """Look a board up by name."""
    return look_up(BOARDS | _ALIASES, name, "board")
