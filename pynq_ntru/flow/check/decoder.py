"""From configuration bits to a circuit, by the database alone."""

import re
from collections.abc import Iterator
from functools import partial

from .block_rams import BlockRam
from .circuit import HIGH, PROCESSOR, Circuit, Net, Output, Storage, Unknown, trace
from .die import Die, SitePin
from .elements import GLOBAL_CLOCK
from .slices import Slice
from .wiring import Wiring

_PS7 = ("PS7", "X0Y0")
_HALVES = {"FIFO18E1": (0, "BRAM_FIFO18_"), "RAMB18E1": (1, "BRAM_RAMB18_")}
# Pads, DSP slices and clock managers could act without the processor's ever seeing it.
_FABRIC_TILES = re.compile(r"INT_[LR]|CLBL[LM]_[LR]|BRAM_[LR]|CLK_(BUFG|HROW)_\w+|HCLK_(L|R|CMT.*)")
# For each clock buffer: its features as a plain buffer, the pins that are then high, its input.
_PLAIN_BUFFERS = {
    "BUFGCTRL": (
        {"IN_USE", "IS_IGNORE1_INVERTED", "ZINV_CE0", "ZINV_S0"},
        ("CE0", "CE1", "S0", "S1", "IGNORE0", "IGNORE1"),
        "I0",
    ),
    "BUFHCE": ({"IN_USE", "ZINV_CE"}, ("CE",), "I"),
}


def decode(bits: set[int], die: Die) -> tuple[Circuit, list[str]]:
    """What a device would be with these bits set, and all that is wrong with them in itself."""
    decoder = _Decoder(bits, die)
    circuit = trace(decoder.processor, decoder.describe)
    return circuit, [*circuit.faults, *decoder.faults]


class _Decoder:
    def __init__(self, bits: set[int], die: Die) -> None:
        self._die, self._features = die, die.reader.read(bits)
        self._wiring = Wiring(die, self._features)
        self._sites: dict[tuple[str, str, str], Slice | BlockRam] = {}
        self.faults = [*self._features.faults, *self._foreign_features()]
        (tile,) = (name for name, tile in die.database.tiles.items() if tile.kind == "PSS2")
        pins = {pin: self._wiring.into(tile, *_PS7, pin) for pin in die.database.ps7_inputs}
        self.processor = Storage("the PS7", PROCESSOR, pins={**pins})
        self._fabric_clock = SitePin(tile, *_PS7, "FCLKCLK0")

    def _foreign_features(self) -> Iterator[str]:
        database = self._die.database
        required = set(database.required_fasm.split())
        found = {
            f"{tile}.{name}"
            for tile, names in self._features.tiles.items()
            if not _FABRIC_TILES.fullmatch(database.tiles[tile].kind)
            for name in names
        }
        yield from (f"it lacks {name}, which every Zynq needs" for name in sorted(required - found))
        yield from (f"it sets {name}, outside the fabric" for name in sorted(found - required))

    def describe(self, net: Net) -> Net:
        assert isinstance(net, SitePin)
        if net.site_type == "PS7":
            return Output(self.processor, net.pin)
        if net.site_type in _PLAIN_BUFFERS:
            return self._clock_buffer(net)
        if net.site_type in ("SLICEL", "SLICEM"):
            return self._slice(net).output(net.pin)
        if net.site_type in _HALVES:
            wire = self._die.type_of(net.tile).pin_wires[net.site_type, net.site][net.pin]
            return self._block_ram(net).output(wire.removeprefix(_HALVES[net.site_type][1]))
        return Unknown(f"{net} is used, and the flow has no such site")

    def _slice(self, pin: SitePin) -> Slice | BlockRam:
        if (site := pin[:3]) not in self._sites:
            name = f"{pin.site_type}_{pin.site.removesuffix('Y0')}"
            features = self._features.of(pin.tile, f"{name}.")
            into = partial(self._wiring.into, *site)
            self._sites[site] = Slice(f"{pin.tile}/{name}", features, into)
        return self._sites[site]

    def _block_ram(self, pin: SitePin) -> Slice | BlockRam:
        if (site := pin[:3]) not in self._sites:
            half, prefix = _HALVES[pin.site_type]
            self._sites[site] = BlockRam(
                pin.tile,
                half,
                self._features.of(pin.tile),
                lambda name: self._wiring.source((pin.tile, prefix + name)),
            )
        return self._sites[site]

    def _clock_buffer(self, pin: SitePin) -> Net:
        kind, into = pin.site_type, partial(self._wiring.into, *pin[:3])
        plain, held_high, input_pin = _PLAIN_BUFFERS[kind]
        features = self._features.of(pin.tile, f"{kind}.{kind}_{pin.site}.")
        if features.keys() != plain or any(into(name) is not HIGH for name in held_high):
            return Unknown(f"{pin} is not set up as a plain clock buffer")
        source = into(input_pin)
        if kind == "BUFGCTRL" and source == self._fabric_clock:
            return Output(self.processor, GLOBAL_CLOCK)
        follows_bufg = isinstance(source, SitePin) and source.site_type == "BUFGCTRL"
        if not isinstance(source, Unknown) and not (kind == "BUFHCE" and follows_bufg):
            self.faults.append(f"an ordinary signal runs through the clock buffer {pin}, untimed")
        return source
