"""The simulators that the notebooks use with their inputs as shipped. A test holds them to it."""

from typing import NamedTuple


class Simulator(NamedTuple):
    """One compiled design."""

    design: str
    m: int
    trace: bool = False  # whether it can record waveforms


_UNITS = {
    "lite": (2, 8),
    "stream": (1, 2, 4, 6, 8, 10, 16, 32, 64, 443),
    "sves": (16, 128),
    "sves-array": (48,),
    "ntt": (4,),
    "mlkem": (1,),
    "rsa": (64,),
    "stream-hls": (8,),
    "ntt-hls": (4,),
}

NOTEBOOK_SIMULATORS = (
    *(Simulator(design, m) for design, sizes in _UNITS.items() for m in sizes),
    Simulator("stream", 4, trace=True),
)
