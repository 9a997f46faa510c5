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
    base_address: int  # where the overlay's registers are mapped

    @property
    def is_zynq7(self) -> bool:
        """True for Zynq-7000, false for Zynq UltraScale+."""
        return self.arch == "armv7l"


PYNQ_Z2 = Board("Pynq-Z2", "xc7z020clg400-1", "armv7l", "Cortex-A9", 650, 1000, 0x4000_0000)
# v1 and v2 carry the same die and package, so one bitstream serves both.
ULTRA96 = Board("Ultra96", "xczu3eg-sbva484-1-e", "aarch64", "Cortex-A53", 1200, 1500, 0xA000_0000)

BOARDS = {board.name: board for board in (PYNQ_Z2, ULTRA96)}


def find_board(name: str) -> Board:
    """Look a board up by name."""
    return look_up(BOARDS | {"Ultra96-v1": ULTRA96, "Ultra96-v2": ULTRA96}, name, "board")
