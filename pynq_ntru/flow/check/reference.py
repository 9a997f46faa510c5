"""From Yosys's netlist of 7-series primitives to a circuit, by their data sheets (UG953)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...errors import BitstreamError
from ..synthesis import Cell
from .circuit import (
    HIGH,
    LOW,
    PROCESSOR,
    Circuit,
    Logic,
    Net,
    Output,
    Storage,
    Unknown,
    choose,
    inverse,
    trace,
)
from .elements import GLOBAL_CLOCK, BlockRamMode, PortMode, PortPins, block_ram, lut_ram, register

Outputs = Iterator[tuple[str, Sequence[Net]]]  # each output port of a cell, and what drives it

# The reset pin, the value that it forces, and whether it waits for the clock.
_FLIP_FLOPS = {
    "FDRE": ("R", False, True),
    "FDSE": ("S", True, True),
    "FDCE": ("CLR", False, False),
    "FDPE": ("PRE", True, False),
}
_PORT_PINS = {
    "A": ("CLKARDCLK", "ENARDEN", "RSTRAMARSTRAM", "ADDRARDADDR", "DIADI", "DIPADIP", "WEA"),
    "B": ("CLKBWRCLK", "ENBWREN", "RSTRAMB", "ADDRBWRADDR", "DIBDI", "DIPBDIP", "WEBWE"),
}


def read_netlist(module: dict[str, Any], ps7_inputs: Iterable[str] = ()) -> Circuit:
    """The circuit of a flat module that `safety` accepts. Any open `ps7_inputs` are low."""
    names = {
        bit: name if len(net["bits"]) == 1 else f"{name}[{place}]"
        for name, net in sorted(module["netnames"].items(), key=lambda n: not n[1]["hide_name"])
        for place, bit in enumerate(net["bits"])
    }
    processor = Storage("the PS7", PROCESSOR, pins=dict.fromkeys(ps7_inputs, LOW))
    drivers: dict[Net, Net] = {"0": LOW, "1": HIGH}
    cells = sorted(module["cells"].items(), key=lambda item: item[1]["type"] != "PS7")
    for name, cell in cells:
        (first_output, *_) = cell["connections"].get("Q", [None])
        primitive = _Primitive(names.get(first_output, name), cell)
        for port, nets in primitive.outputs(processor, drivers):
            drivers.update(zip(cell["connections"].get(port, ()), nets, strict=False))

    def describe(net: Net) -> Net:
        return drivers.get(net) or Unknown(f"the netlist does not drive {names.get(net, net)}")

    return trace(processor, describe)


class _Primitive:
    def __init__(self, name: str, cell: Cell) -> None:
        self._name, self._cell, self._kind = name, cell, cell["type"]

    def _bus(self, port: str, width: int) -> list[Net]:
        return [*self._cell["connections"].get(port, ()), *[LOW] * width][:width]

    def _pin(self, port: str) -> Net:
        return self._bus(port, 1)[0]

    def _number(self, parameter: str) -> int:
        return int(self._cell["parameters"].get(parameter, "0").replace("x", "0"), 2)

    def outputs(self, processor: Storage, drivers: dict[Net, Net]) -> Outputs:
        kind, pin = self._kind, self._pin
        if kind.startswith("LUT"):
            yield "O", [Logic(self._number("INIT"), [pin(f"I{i}") for i in range(int(kind[3:]))])]
        elif kind == "INV":
            yield "O", [inverse(pin("I"))]
        elif kind in ("MUXF7", "MUXF8"):
            yield "O", [choose(pin("S"), pin("I0"), pin("I1"))]
        elif kind == "BUFG" and drivers.get(pin("I")) == Output(processor, "FCLKCLK0"):
            yield "O", [Output(processor, GLOBAL_CLOCK)]
        elif kind == "CARRY4":
            yield from self._carry()
        elif kind in _FLIP_FLOPS:
            yield "Q", [self._flip_flop()]
        elif kind in ("RAMB18E1", "RAMB36E1"):
            yield from self._block_ram(1 if kind == "RAMB18E1" else 2)
        elif kind in ("RAM32M", "RAM64M"):
            yield from self._quad_port_ram(1 if kind == "RAM64M" else 2)
        elif kind.startswith("RAM") and kind[-3:] in ("X1S", "X1D"):
            yield from self._narrow_ram(int(kind[3:-3]).bit_length() - 1)
        elif kind == "PS7":
            yield from self._processor(processor)
        else:
            raise BitstreamError(f"the check has no model of the {kind} {self._name}")

    def _processor(self, processor: Storage) -> Outputs:
        for port, nets in self._cell["connections"].items():
            pins = [f"{port}{bit}" for bit in range(len(nets))] if len(nets) > 1 else [port]
            if self._cell["port_directions"][port] == "input":
                processor.pins.update(zip(pins, nets, strict=False))
            else:
                yield port, [Output(processor, pin) for pin in pins]

    def _carry(self) -> Outputs:
        carries: list[Net] = [Logic(0b1110, (self._pin("CI"), self._pin("CYINIT")))]
        propagates = self._bus("S", 4)
        for propagate, generate in zip(propagates, self._bus("DI", 4), strict=True):
            carries.append(choose(propagate, generate, carries[-1]))
        yield "CO", carries[1:]
        yield "O", [Logic(0b0110, pair) for pair in zip(propagates, carries, strict=False)]

    def _flip_flop(self) -> Net:
        reset, resets_to, synchronous = _FLIP_FLOPS[self._kind]
        return register(
            self._name,
            clock=self._pin("C"),
            enable=self._pin("CE"),
            reset=self._pin(reset),
            data=self._pin("D"),
            initial=bool(self._number("INIT")),
            resets_to=resets_to,
            synchronous=synchronous,
        )

    # ---- LUT RAM

    def _lut_ram(self, contents: int, data: Net, write: list[Net], read: list[Net]) -> Net:
        return lut_ram(
            self._name,
            contents=contents,
            clock=self._pin("WCLK"),
            enable=self._pin("WE"),
            data=data,
            write_address=write,
            read_address=read,
        )

    def _quad_port_ram(self, width: int) -> Outputs:
        bits = 7 - width
        for letter in "ABCD":
            contents = self._number(f"INIT_{letter}")
            write, read = self._bus("ADDRD", bits), self._bus(f"ADDR{letter}", bits)
            lanes = enumerate(self._bus(f"DI{letter}", width))
            yield (
                f"DO{letter}",
                [self._lut_ram(_lane(contents, i, width), data, write, read) for i, data in lanes],
            )

    def _narrow_ram(self, bits: int) -> Outputs:
        def address(port: str) -> list[Net]:
            if port in self._cell["connections"]:
                return self._bus(port, bits)
            return [self._pin(f"{port}{bit}") for bit in range(bits)]

        for port, read in (("O", "A"), ("SPO", "A"), ("DPO", "DPRA")):
            contents, data = self._number("INIT"), self._pin("D")
            yield port, [self._lut_ram(contents, data, address("A"), address(read))]

    # ---- Block RAM

    def _block_ram(self, halves: int) -> Outputs:
        rams = []
        for half in range(halves):
            mode = BlockRamMode(
                a=self._port_mode("A", half, halves),
                b=self._port_mode("B", half, halves),
                contents=_lane(self._contents("INIT", 64 * halves), half, halves),
                parity_contents=_lane(self._contents("INITP", 8 * halves), half, halves),
            )
            pins = (self._port_pins(port, half, halves) for port in "AB")
            rams.append(block_ram(self._name, mode, *pins))
        for port, data, parity in (("a", "DOADO", "DOPADOP"), ("b", "DOBDO", "DOPBDOP")):
            bits = [Output(ram, f"{port}_out{bit}") for bit in range(18) for ram in rams]
            yield from ((data, bits[: 16 * halves]), (parity, bits[16 * halves :]))

    def _contents(self, name: str, rows: int) -> int:
        return sum(self._number(f"{name}_{row:02X}") << 256 * row for row in range(rows))

    def _port_mode(self, port: str, half: int, halves: int) -> PortMode:
        # With no reset in use, Yosys leaves noise in SRVAL, where the flow writes zero.
        is_reset = self._pin(_PORT_PINS[port][2]) not in ("0", LOW)
        return PortMode(
            read_width=max(1, self._number(f"READ_WIDTH_{port}") // halves),
            write_width=max(1, self._number(f"WRITE_WIDTH_{port}") // halves),
            write_mode=self._cell["parameters"].get(f"WRITE_MODE_{port}", "WRITE_FIRST"),
            initial=_lane(self._number(f"INIT_{port}"), half, halves),
            resets_to=_lane(self._number(f"SRVAL_{port}"), half, halves) if is_reset else 0,
        )

    def _port_pins(self, port: str, half: int, halves: int) -> PortPins:
        clock, enable, reset, address, data, parity, write = _PORT_PINS[port]
        byte_writes = self._bus(write, 2 * halves)
        bits = [*self._bus(data, 16 * halves), *self._bus(parity, 2 * halves)]
        return PortPins(
            clock=self._pin(clock),
            enable=self._pin(enable),
            reset=self._pin(reset),
            address=[HIGH, *self._bus(address, 14), HIGH]
            if halves == 1
            else self._bus(address, 16),
            data=bits[half::halves],
            write=[*(byte_writes[n * halves // 2] for n in range(4)), *byte_writes[half::halves]],
        )


def _lane(value: int, lane: int, lanes: int) -> int:
    """Every `lanes`-th bit of `value`, from bit `lane` on."""
    return int(f"{value:b}"[::-1][lane::lanes][::-1] or "0", 2)
