"""Registers and memories, spelt the same way for a bitstream and for a netlist."""

from collections.abc import Sequence
from typing import NamedTuple

from .circuit import (
    BLOCK_RAM,
    HIGH,
    LOW,
    LUT_RAM,
    REGISTER,
    Logic,
    Net,
    Output,
    Storage,
    both,
    by_name,
    choose,
    inverse,
)

GLOBAL_CLOCK = "global clock"  # an output of the processor: FCLKCLK0, once through a BUFG


def register(
    name: str,
    *,
    clock: Net,
    enable: Net,
    reset: Net,
    data: Net,
    initial: bool,
    resets_to: bool,
    synchronous: bool,
) -> Net:
    """A flip-flop's output. Its enable and its reset become logic, for the proof to cover."""
    storage = Storage(name, REGISTER, initial)
    held, forced = Output(storage), HIGH if resets_to else LOW
    # Of (reset, enable, held, data).
    following = Logic(0x5410 | (0xAAAA if resets_to else 0), (reset, enable, held, data))
    storage.pins.update(clock=clock, next=following)
    return held if synchronous else choose(reset, held, forced)


def lut_ram(
    name: str,
    *,
    contents: int,
    clock: Net,
    enable: Net,
    data: Net,
    write_address: Sequence[Net],
    read_address: Sequence[Net],
) -> Net:
    """The output of a memory one bit wide. It is made of memories of 32 bits, half a LUT each."""
    if len(write_address) == 5:
        pins = {"clock": clock, "write": enable, "data": data}
        pins |= {**by_name("write_address", write_address), **by_name("read_address", read_address)}
        return Output(Storage(name, LUT_RAM, contents, pins))
    *write_low, write_top = write_address
    *read_low, read_top = read_address
    size = 1 << len(write_low)
    lower, upper = (
        lut_ram(
            name,
            contents=contents >> half * size & (1 << size) - 1,
            clock=clock,
            enable=both(enable, selected),
            data=data,
            write_address=write_low,
            read_address=read_low,
        )
        for half, selected in enumerate((inverse(write_top), write_top))
    )
    return choose(read_top, lower, upper)


class PortMode(NamedTuple):
    """How one port of an 18 Kb block RAM is set up."""

    read_width: int
    write_width: int
    write_mode: str
    initial: int  # of its output, data below parity
    resets_to: int


class BlockRamMode(NamedTuple):
    """How an 18 Kb block RAM is set up. One of 36 Kb is two of these, with every other bit each."""

    a: PortMode
    b: PortMode
    contents: int
    parity_contents: int


class PortPins(NamedTuple):
    """The inputs of one port of an 18 Kb block RAM."""

    clock: Net
    enable: Net
    reset: Net
    address: Sequence[Net]  # 16: the lowest and the highest are for the 36 Kb modes
    data: Sequence[Net]  # 16, then 2 of parity
    write: Sequence[Net]  # one for each 4 bits of data, then one for each bit of parity


def block_ram(name: str, mode: BlockRamMode, a: PortPins, b: PortPins) -> Storage:
    """An 18 Kb block RAM. Its outputs are `a_out0` to `b_out17`, data below parity."""
    pins: dict[str, Net] = {}
    for letter, port in (("a", a), ("b", b)):
        for role in ("clock", "enable", "reset"):
            pins[f"{letter}_{role}"] = getattr(port, role)
        for role in ("address", "data", "write"):
            pins |= by_name(f"{letter}_{role}", getattr(port, role))
    return Storage(name, BLOCK_RAM, mode, pins)
