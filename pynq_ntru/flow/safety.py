"""Refusing netlists that simulate correctly but that the open flow would get wrong on silicon."""

from collections.abc import Iterator, Mapping

from ..errors import BuildError
from .primitives import ALLOWED, BLOCK_RAM_WIDTHS, FLIP_FLOPS, LUT_RAM_SITES, MAX_CARRY_CHAIN
from .synthesis import Cell

_CLOCK_PINS = {
    **dict.fromkeys(FLIP_FLOPS, ("C",)),
    **dict.fromkeys(LUT_RAM_SITES, ("WCLK",)),
    **dict.fromkeys(BLOCK_RAM_WIDTHS, ("CLKARDCLK", "CLKBWRCLK")),
}
# nextpnr grounds the PS7's open inputs, as Vivado does, but for these. It takes the first for a
# DDR pad, which would float high, and a UART's line idles high.
_PS7_TIES = {"DDRARB": "0000", "EMIOUART0RX": "1", "EMIOUART1RX": "1"}
_FAULTS_SHOWN = 10


def check_netlist(cells: Mapping[str, Cell]) -> None:
    """Raise BuildError unless every cell is a trusted primitive in a trusted mode."""
    faults = [
        f"{cell['type']} {name}: {fault}"
        for name, cell in cells.items()
        for fault in _cell_faults(cell)
    ]
    faults += [*_carry_faults(cells), *_clock_faults(cells)]
    if faults:
        more = [f"and {len(faults) - _FAULTS_SHOWN} more"] if len(faults) > _FAULTS_SHOWN else []
        lines = ["the netlist is not safe in the open flow:", *faults[:_FAULTS_SHOWN], *more]
        raise BuildError("\n  ".join(lines))


def _number(cell: Cell, parameter: str) -> int:
    return int(cell["parameters"].get(parameter, "0").replace("x", "0"), 2)


def _nets(cell: Cell, *pins: str) -> set[int]:
    """The nets on `pins`, less constants, which Yosys writes as strings."""
    return {bit for pin in pins for bit in cell["connections"].get(pin, ()) if isinstance(bit, int)}


def _cell_faults(cell: Cell) -> Iterator[str]:
    kind, parameters = cell["type"], cell["parameters"]
    if kind not in ALLOWED:
        yield "not one of the primitives known to work"
        return
    for name in parameters:
        if name.startswith("IS_") and _number(cell, name):
            yield f"{name} is not always honoured"
    if kind in BLOCK_RAM_WIDTHS:
        yield from _block_ram_faults(cell)
    if kind in LUT_RAM_SITES and any(_number(cell, n) for n in parameters if n.startswith("INIT")):
        yield "the initial contents of LUT RAM are lost"
    for pin, level in _PS7_TIES.items() if kind == "PS7" else ():
        if cell["connections"].get(pin) != list(level):
            yield f"{pin} must be tied to {level}"


def _block_ram_faults(cell: Cell) -> Iterator[str]:
    parameters, widths = cell["parameters"], BLOCK_RAM_WIDTHS[cell["type"]]
    if parameters.get("RAM_MODE", "TDP") != "TDP":
        yield "simple dual-port mode corrupts half of each word"
    for port, reset in (("A", "RSTRAMARSTRAM"), ("B", "RSTRAMB")):
        for name in (f"READ_WIDTH_{port}", f"WRITE_WIDTH_{port}"):
            if _number(cell, name) not in (0, *widths):
                yield f"{name} is {_number(cell, name)}, not {' or '.join(map(str, widths))}"
        if _number(cell, f"DO{port}_REG"):
            yield f"the output register DO{port}_REG gets no clock"
        if parameters.get(f"RAM_EXTENSION_{port}", "NONE") != "NONE":
            yield f"port {port} is cascaded"
        if _number(cell, f"INIT_{port}") or (_nets(cell, reset) and _number(cell, f"SRVAL_{port}")):
            yield f"port {port}'s output can only start from, and be reset to, zero"


def _carry_faults(cells: Mapping[str, Cell]) -> Iterator[str]:
    carries = {name: cell for name, cell in cells.items() if cell["type"] == "CARRY4"}
    by_carry_out = {net: cell for cell in carries.values() for net in _nets(cell, "CO")}
    for name, cell in carries.items():
        length = 1
        while length <= MAX_CARRY_CHAIN + 1 and (fed := _nets(cell, "CI") & by_carry_out.keys()):
            cell, length = by_carry_out[fed.pop()], length + 1
        if length == MAX_CARRY_CHAIN + 1:
            yield f"CARRY4 {name}: its carry chain is longer than {MAX_CARRY_CHAIN}"


def _clock_faults(cells: Mapping[str, Cell]) -> Iterator[str]:
    # Paths between clocks are not timed, nor is the skew of a clock on ordinary wires.
    buffers = [cell for cell in cells.values() if cell["type"] == "BUFG"]
    if len(buffers) != 1:
        yield f"there must be one BUFG, not {len(buffers)}"
        return
    clock = _nets(buffers[0], "O")
    for name, cell in cells.items():
        if _nets(cell, *_CLOCK_PINS.get(cell["type"], ())) - clock:
            yield f"{cell['type']} {name}: its clock is not the BUFG's"
