"""The fabric clock: what a board can reach, what an overlay can bear, and setting it."""

import math
from bisect import bisect_left

import pynq

from ..arguments import as_number
from ..errors import ClockError
from ..hardware.boards import Board
from ..hardware.catalog import Build

# nextpnr's delays are rough, and it does not time the paths to and from the processor.
TIMING_MARGIN = 1.1
_MAX_DIVISOR = 63
_DIVISORS = {
    first * second: (first, second)
    for first in range(1, _MAX_DIVISOR + 1)
    for second in range(1, first + 1)
}
_PRODUCTS = sorted(_DIVISORS)


def _at_most(request_mhz: float) -> float:
    """With a little slack: 111.1 means the 111.11 MHz that it is short for, not the 100 below."""
    return request_mhz + min(0.05, request_mhz / 2000)


def _division(board: Board, request_mhz: float) -> int:
    request_mhz = as_number(request_mhz, "clock_mhz")
    if not 1 <= request_mhz <= board.max_clock_mhz:
        raise ClockError(
            f"the {board.name}'s fabric clock runs from 1 to {board.max_clock_mhz:g} MHz, "
            f"not at {request_mhz:g}"
        )
    least = math.ceil(board.pll_mhz / _at_most(request_mhz))
    return _PRODUCTS[bisect_left(_PRODUCTS, least)]


def reachable_mhz(board: Board, request_mhz: float) -> float:
    """The fastest clock that the board can make and that is not above the request."""
    return board.pll_mhz / _division(board, request_mhz)


def safe_mhz(build: Build | None) -> float:
    """The fastest clock at which a bitstream is trusted. With no bitstream there is no limit."""
    return math.inf if build is None else build.fmax_mhz / TIMING_MARGIN


def fastest_under_mhz(board: Board, limit_mhz: float) -> float:
    """The fastest clock that the board can make below a limit, with none of a request's slack."""
    # Less a little, or a limit just under a reachable clock would be taken to name it.
    return reachable_mhz(board, min(limit_mhz - 0.1, board.max_clock_mhz))


def fastest_safe_mhz(board: Board, build: Build | None) -> float:
    """The fastest clock that the board can make and the bitstream is trusted at."""
    return fastest_under_mhz(board, safe_mhz(build))


def set_clock(board: Board, request_mhz: float) -> None:
    """Set the clock by its divisors, since pynq would round to the nearest, which may be above."""
    first, second = _DIVISORS[_division(board, request_mhz)]
    # pynq writes one divisor and then the other. By way of the slowest, no mix of them is too fast.
    pynq.Clocks.set_pl_clk(0, _MAX_DIVISOR, _MAX_DIVISOR)
    pynq.Clocks.set_pl_clk(0, first, second)
    actual = pynq.Clocks.fclk0_mhz
    if actual > _at_most(request_mhz):
        pynq.Clocks.set_pl_clk(0, _MAX_DIVISOR, 1)
        raise ClockError(
            f"the clock came out at {actual:g} MHz, and was slowed: "
            f"this board's PLL is not at the expected {board.pll_mhz:g} MHz"
        )
