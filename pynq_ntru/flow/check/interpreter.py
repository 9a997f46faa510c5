"""Makes a circuit into a simulator, with the same bench and interface as the RTL's."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ...errors import BitstreamError
from ...hardware.designs import sources_digest
from ...scratch import scratch_folder
from ...sim import builder, toolchain
from ...sim.cache import cached_library
from .circuit import (
    BLOCK_RAM,
    LUT_RAM,
    PROCESSOR,
    READ_ADDRESS,
    REGISTER,
    WRITE_ADDRESS,
    ZERO,
    Circuit,
    Gate,
    Output,
    Signal,
    Storage,
)
from .elements import GLOBAL_CLOCK, BlockRamMode, PortMode

_HEADERS = [Path(__file__).with_name(name) for name in ("decoded_circuit.hpp", "block_ram.hpp")]
_BUSES = {"s_axi": "MAXIGP0", "m_axi": "SAXIHP0"}
# The bench's ports, and their widths.
_INPUTS = {
    "s_axi": {"awvalid": 1, "awaddr": 16, "wvalid": 1, "wdata": 32, "wstrb": 4, "bready": 1}
    | {"arvalid": 1, "araddr": 16, "rready": 1},
    "m_axi": {"arready": 1, "rvalid": 1, "rdata": 64, "rresp": 2, "rlast": 1}
    | {"awready": 1, "wready": 1, "bvalid": 1, "bresp": 2},
}
_OUTPUTS = {
    "s_axi": {"awready": 1, "wready": 1, "bvalid": 1, "arready": 1, "rvalid": 1, "rdata": 32},
    "m_axi": {"arvalid": 1, "araddr": 32, "arlen": 4, "rready": 1, "awvalid": 1, "awaddr": 32}
    | {"awlen": 4, "wvalid": 1, "wdata": 64, "bready": 1},
}
# The bench speaks AXI4-Lite. On GP0 that is a burst of one word, at 0x4000_0000 and up.
_HELD_HIGH = {
    "MAXIGP0WLAST",
    *(f"MAXIGP0{way}{pin}" for way in ("AW", "AR") for pin in ("SIZE1", "BURST0", "ADDR30")),
}


def simulator_of(circuit: Circuit, label: str) -> Path:
    """A shared library that runs `circuit`, for `sim` to load."""
    flags = [*builder.bench_flags(_HEADERS[0], has_dma=True), *toolchain.link_flags()]
    command = ["g++", "-O2", "bench.cpp", *flags, "-o", "simulator.so"]
    with scratch_folder() as folder:
        tables = Path(folder, "tables.inc")
        tables.write_text("\n".join(_Tables(circuit).lines()), encoding="ascii")
        sources = [*builder.BENCH, *_HEADERS, tables]
        return cached_library(
            f"{label}-gates",
            (sources_digest(sources), command, toolchain.versions("g++")),
            lambda: toolchain.build(f"the gates of {label}", sources, command, "simulator.so"),
        )


def _braces(*items: object) -> str:
    return f"{{{','.join(map(str, items))}}}"


class _Tables:
    def __init__(self, circuit: Circuit) -> None:
        self._circuit, self._processor = circuit, next(iter(circuit.pins))
        self._numbers = {signal: number for number, signal in enumerate(circuit.live)}
        self._outputs = {circuit.nodes[signal]: n for signal, n in self._numbers.items()}

    def lines(self) -> Iterator[str]:
        yield f"constexpr uint32_t SIGNALS = {len(self._numbers)};"
        yield f"const Gate GATES[] = {_braces(*map(self._gate, self._numbers))};"
        for kind, declaration, entry in (
            (REGISTER, "Register> REGISTERS", self._register),
            (LUT_RAM, "LutRam> LUT_RAMS", self._lut_ram),
            (BLOCK_RAM, "BlockRam> BLOCK_RAMS", self._block_ram),
        ):
            entries = [entry(element) for element in self._circuit.pins if element.kind == kind]
            yield f"const std::vector<{declaration} = {_braces(*entries)};"
        for macro, ports, find in (
            ("FABRIC_INPUTS", _INPUTS, self._output),
            ("FABRIC_OUTPUTS", _OUTPUTS, self._pin),
        ):
            calls = [
                f"X({bus}_{port},{','.join(str(find(self._processor, pin)) for pin in pins)})"
                for bus, widths in ports.items()
                for port, width in widths.items()
                for pins in [_pins(_BUSES[bus] + port.upper(), width)]
            ]
            yield f"#define {macro}(X) {' '.join(calls)}\n"

    def _pin(self, element: Storage, pin: str) -> int:
        return self._numbers[self._circuit.pins[element].get(pin, ZERO)]

    def _bus(self, element: Storage, pins: Iterable[str]) -> str:
        return _braces(*(self._pin(element, pin) for pin in pins))

    def _output(self, element: Storage, pin: str = "out") -> int:
        return self._outputs.get(Output(element, pin), ZERO)

    def _if_clocked(self, element: Storage, clock: str, then: int, otherwise: int = ZERO) -> int:
        node = self._circuit.nodes[self._circuit.pins[element][clock]]
        if node == Output(self._processor, GLOBAL_CLOCK):
            return then
        if isinstance(node, Gate) and not node.inputs:
            return otherwise
        raise BitstreamError(f"{element.name} runs on another clock than the fabric's")

    def _gate(self, signal: Signal) -> str:
        node = self._circuit.nodes[signal]
        if isinstance(node, Gate):
            return _braces(
                f"{node.table}u", _braces(*(self._numbers[each] for each in node.inputs))
            )
        if not isinstance(node, Output):
            raise BitstreamError(node.reason)
        kind, mode = node.storage.kind, node.storage.mode
        if kind == LUT_RAM:
            return _braces(f"{mode}u", self._bus(node.storage, READ_ADDRESS))
        if kind == PROCESSOR:
            mode = node.pin in _HELD_HIGH
        elif isinstance(mode, BlockRamMode):
            port, _, bit = node.pin.partition("_out")
            mode = getattr(mode, port).initial >> int(bit) & 1
        return _braces(int(bool(mode)), _braces())

    def _register(self, element: Storage) -> str:
        output = self._output(element)
        return _braces(
            output, self._if_clocked(element, "clock", self._pin(element, "next"), output)
        )

    def _lut_ram(self, element: Storage) -> str:
        write = self._if_clocked(element, "clock", self._pin(element, "write"))
        address = self._bus(element, WRITE_ADDRESS)
        return _braces(self._output(element), write, self._pin(element, "data"), address)

    def _block_ram(self, element: Storage) -> str:
        mode = element.mode
        assert isinstance(mode, BlockRamMode)
        places = range(2048 if mode.contents or mode.parity_contents else 0)
        contents = (
            mode.contents >> 8 * place & 0xFF | (mode.parity_contents >> place & 1) << 8
            for place in places
        )
        ports = (self._port(element, "a", mode.a), self._port(element, "b", mode.b))
        return _braces(_braces(*ports), _braces(*contents))

    def _port(self, element: Storage, port: str, mode: PortMode) -> str:
        return _braces(
            mode.read_width // 9,
            mode.write_width // 9,
            mode.write_mode,
            mode.resets_to,
            self._if_clocked(element, f"{port}_clock", self._pin(element, f"{port}_enable")),
            self._pin(element, f"{port}_reset"),
            self._bus(element, _pins(f"{port}_address", 15)[4:]),  # of a byte
            self._bus(element, _pins(f"{port}_data", 18)),
            self._bus(element, _pins(f"{port}_write", 6)),
            _braces(*(self._output(element, pin) for pin in _pins(f"{port}_out", 18))),
        )


def _pins(bus: str, width: int) -> list[str]:
    return [f"{bus}{bit}" for bit in range(width)] if width > 1 else [bus]
