"""The supported boards."""

from dataclasses import dataclass

from ..arguments import look_up


@dataclass(frozen=True)
class Board:
    """What the drivers, the flows and the timing model know of a board."""

    name: str
    part: str
    arch: str  # as `uname -m` prints it
    cpu: str
    cpu_mhz: float
    pll_mhz: float  # the PLL that the fabric clock is divided from
    max_clock_mhz: float
    base_address: int  # where the overlay's registers are mapped

    @property
    def is_zynq7(self) -> bool:
        """True for Zynq-7000, false for Zynq UltraScale+."""
        return self.arch == "armv7l"


PYNQ_Z2 = Board(
    name="Pynq-Z2",
    part="xc7z020clg400-1",
    arch="armv7l",
    cpu="Cortex-A9",
    cpu_mhz=650,
    pll_mhz=1000,
    max_clock_mhz=250,
    base_address=0x4000_0000,
)
# v1 and v2 carry the same die and package, so one bitstream serves both.
ULTRA96 = Board(
    name="Ultra96",
    part="xczu3eg-sbva484-1-e",
    arch="aarch64",
    cpu="Cortex-A53",
    cpu_mhz=1200,
    pll_mhz=1500,
    max_clock_mhz=333,
    base_address=0xA000_0000,
)

BOARDS = {board.name: board for board in (PYNQ_Z2, ULTRA96)}


def find_board(name: str) -> Board:
    """Look a board up by name."""
    return look_up(BOARDS | {"Ultra96-v1": ULTRA96, "Ultra96-v2": ULTRA96}, name, "board")
