"""The processor's clock registers as a PYNQ image leaves them, for pynq's `Clocks` to work on."""

from ..hardware.boards import ZYNQ_7000, ZYNQ_ULTRASCALE, Board
from ..hardware.hwh import DOWNLOAD_MHZ

_SLCR, _CRL_APB, _CRF_APB = 0xF800_0000, 0xFF5E_0000, 0xFD1A_0000


def _zynq7(board: Board, divisor: int) -> dict[int, int]:
    return {
        _SLCR + 0x100: round(2 * board.cpu_mhz / board.crystal_mhz) << 12,  # ARM_PLL_CTRL
        _SLCR + 0x104: round(1050 / board.crystal_mhz) << 12,  # DDR_PLL_CTRL
        _SLCR + 0x108: round(board.pll_mhz / board.crystal_mhz) << 12,  # IO_PLL_CTRL
        _SLCR + 0x120: 2 << 8,  # ARM_CLK_CTRL
        **{_SLCR + 0x170 + 0x10 * n: 1 << 20 | divisor << 8 for n in range(4)},  # FPGAn_CLK_CTRL
    }


def _ultrascale(board: Board, divisor: int) -> dict[int, int]:
    def pll(mhz: float) -> int:
        halved = 1 << 16
        return halved | round(2 * mhz / board.crystal_mhz) << 8

    return {
        _CRF_APB + 0x20: pll(board.cpu_mhz),  # APLL_CTRL
        _CRF_APB + 0x60: 1 << 8,  # ACPU_CTRL
        _CRL_APB + 0x20: pll(board.pll_mhz),  # IOPLL_CTRL
        **{_CRL_APB + 0xC0 + 4 * n: 1 << 24 | 1 << 16 | divisor << 8 for n in range(4)},  # PLn_REF
    }


def clock_registers(board: Board) -> dict[int, int]:
    """Their values by address."""
    model = {ZYNQ_7000: _zynq7, ZYNQ_ULTRASCALE: _ultrascale}[board.family]
    return model(board, round(board.pll_mhz / DOWNLOAD_MHZ))
