"""What a configured 18 Kb block RAM is (UG473)."""

import re
from collections.abc import Callable, Mapping

from .circuit import Net, Output, Unknown, inverse
from .elements import BlockRamMode, PortMode, PortPins, block_ram

_OUTPUTS = {"DOADO": ("a", 0), "DOPADOP": ("a", 16), "DOBDO": ("b", 0), "DOPBDOP": ("b", 16)}
_CONTROLS = {
    "A": ("CLKARDCLK", "ENARDEN", "RSTRAMARSTRAM"),
    "B": ("CLKBWRCLK", "ENBWREN", "RSTRAMB"),
}
_BUSES = {
    "A": ("ADDRARDADDR", "DIADI", "DIPADIP", "WEA"),
    "B": ("ADDRBWRADDR", "DIBDI", "DIPBDIP", "WEBWE"),
}
# The others are FIFOs, ECC, cascades, output registers and simple dual-port mode.
_MODELLED = re.compile(
    r"IN_USE|(READ|WRITE)_WIDTH_[AB]_\d+|WRITE_MODE_\w+|INITP?_\w\w|Z(INIT|SRVAL)_[AB]|ZINV_\w+"
)
_WHOLE_TILE = re.compile(r"RAMB36\..*|EN_SYN|FIRST_WORD_FALL_THROUGH")
_OUTPUT_MASK = (1 << 18) - 1


class BlockRam:
    """One half of a tile. Pins go by the names of their wires, which both halves share."""

    def __init__(
        self, tile: str, half: int, features: Mapping[str, int], pin: Callable[[str], Net]
    ) -> None:
        prefix = f"RAMB18_Y{half}."
        self._name, self._half, self._pin = f"{tile}/{prefix[:-1]}", half, pin
        self._features = {n[len(prefix) :]: v for n, v in features.items() if n.startswith(prefix)}
        self._unmodelled = [name for name in self._features if not _MODELLED.fullmatch(name)]
        self._unmodelled += filter(_WHOLE_TILE.fullmatch, features)
        contents = (self._contents("INIT", 64), self._contents("INITP", 8))
        mode = BlockRamMode(self._mode("A"), self._mode("B"), *contents)
        self._storage = block_ram(self._name, mode, self._port("A"), self._port("B"))

    def output(self, pin: str) -> Net:
        """What drives one of its output pins."""
        bus = pin.rstrip("0123456789")
        if "IN_USE" not in self._features:
            return Unknown(f"{self._name} is read, but is not switched on")
        if self._unmodelled or bus not in _OUTPUTS:
            what = self._unmodelled[0] if self._unmodelled else pin
            return Unknown(f"{self._name} uses {what}, which the flow does not")
        port, first = _OUTPUTS[bus]
        return Output(self._storage, f"{port}_out{first + int(pin[len(bus) :])}")

    def _contents(self, name: str, rows: int) -> int:
        return sum(self._features.get(f"{name}_{row:02X}", 0) << 256 * row for row in range(rows))

    def _choice(self, setting: str, default: str) -> str:
        chosen = [name[len(setting) :] for name in self._features if name.startswith(setting)]
        return "+".join(sorted(chosen)) or default

    def _mode(self, port: str) -> PortMode:
        return PortMode(
            read_width=int(self._choice(f"READ_WIDTH_{port}_", "1")),
            write_width=int(self._choice(f"WRITE_WIDTH_{port}_", "1")),
            write_mode=self._choice(f"WRITE_MODE_{port}_", "WRITE_FIRST"),
            initial=~self._features.get(f"ZINIT_{port}", 0) & _OUTPUT_MASK,
            resets_to=~self._features.get(f"ZSRVAL_{port}", 0) & _OUTPUT_MASK,
        )

    def _bus(self, name: str, width: int) -> list[Net]:
        return [self._pin(f"{name}{bit}") for bit in range(width)]

    def _port(self, port: str) -> PortPins:
        clock, enable, reset = (
            self._pin(name) if f"ZINV_{name}" in self._features else inverse(self._pin(name))
            for name in _CONTROLS[port]
        )
        address, data, parity, write = _BUSES[port]
        lowest, highest = self._bus(f"ADDR{port}TIEHIGH", 2)
        writes = self._bus(write, 4)
        return PortPins(
            clock,
            enable,
            reset,
            address=[lowest, *self._bus(address, 14), highest],
            data=[*self._bus(data, 16), *self._bus(parity, 2)],
            write=[*writes, *writes[self._half :: 2]],
        )
