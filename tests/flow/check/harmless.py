"""Why clearing a bit can change nothing, told without the matching or the proof.

Most reasons are found in the bit's own tile and wires, and so do not rest on the decoded gates.
"""

import random
import re
from collections import defaultdict

from pynq_ntru.flow.assembler import Feature, assemble
from pynq_ntru.flow.check.circuit import HIGH, LOW, Gate
from pynq_ntru.flow.check.decoder import decode
from pynq_ntru.flow.check.die import SitePin
from pynq_ntru.flow.check.wiring import Wiring


def _sample(circuit):
    """Each element's mode and pins, by its place on the die, with random values in them all."""
    ones, values = (1 << 65536) - 1, {}
    for signal in circuit.live:
        if isinstance(node := circuit.nodes[signal], Gate):
            rows = [ones * (node.table >> row & 1) for row in range(1 << len(node.inputs))]
            for high in (values[each] for each in node.inputs):
                rows = [a & ~high | b & high for a, b in zip(rows[::2], rows[1::2], strict=True)]
            (values[signal],) = rows
        else:
            values[signal] = random.Random(f"{node.storage.name} {node.pin}").getrandbits(65536)
    return sorted(
        (element.name, hash(element.mode), [hash(values[s]) for s in pins.values()])
        for element, pins in circuit.pins.items()
    )


class Bitstream:
    def __init__(self, bits, die):
        self._bits, self._die = bits, die
        self._features = die.reader.read(bits)
        self._wiring = Wiring(die, self._features)
        tiles = self._features.tiles.items()
        switches = [(t, die.type_of(t).switches.get(n)) for t, names in tiles for n in names]
        self._routed = {self._wiring.source((tile, ends[1])) for tile, ends in switches if ends}
        self._routed |= {
            self._pins(tile, name.partition(".")[0], ["CIN"])[0]
            for tile, names in tiles
            for name in names
            if name.endswith("PRECYINIT.CIN")
        }
        self.feature_of = {
            bit: feature
            for tile, names in tiles
            for name, value in names.items()
            for place in range(value.bit_length())
            if value >> place & 1
            for feature in [Feature(tile, name, place)]
            for bit in assemble([feature], die.database)
        }

    def by_kind(self):
        """The set bits, by their feature less its place: all ordinary switches are one kind."""
        kinds = defaultdict(list)
        for bit, (tile, name, _) in sorted(self.feature_of.items()):
            name = re.sub(r"^(SLICE|RAMB18)\w+\.([A-D](?=[5FLO]))?", "", name)
            kinds["switch" if tile.startswith("INT_") else re.sub(r"\d+", "", name)].append(bit)
        return kinds

    def why_harmless(self, bit):
        if reason := self._local_reason(bit):
            return reason
        before, after = (decode(bits, self._die)[0] for bits in (self._bits, self._bits - {bit}))
        if _sample(before) == _sample(after):
            return "harmless: every element gets the same values in 65,536 random states"
        return None

    def _local_reason(self, bit):
        tile, name, place = self.feature_of[bit]
        site, _, setting = name.partition(".")
        if setting.endswith("LUT.INIT"):
            return self._unread_row(tile, site, setting[0], place)
        if setting.endswith((".ZRST", "FFSYNC")) and "SRUSEDMUX" not in self._of(tile, site):
            return "harmless: the reset is not in use"
        if setting.endswith("CY0") and not self._carry_is_read(tile, site, setting[-4]):
            return "harmless: a carry that nothing reads"
        if name.startswith("ZALMOST_"):
            return "harmless: a FIFO's setting in a RAM"
        return None

    def _of(self, tile, site):
        return self._features.of(tile, f"{site}.")

    def _level(self, source):
        """0 or 1 for a constant, which may come from a LUT with no bits set."""
        if isinstance(source, SitePin) and source.pin in "ABCD":
            features = self._of(source.tile, f"{source.site_type}_{source.site[:2]}")
            if not any(name.startswith(f"{source.pin}LUT.") for name in features):
                return 0
        return {LOW: 0, HIGH: 1}.get(source)

    def _pins(self, tile, site, names):
        kind, column = site.split("_")
        return [self._wiring.into(tile, kind, f"{column}Y0", name) for name in names]

    def _can_spell(self, row, pins):
        levels = {}
        for place, source in enumerate(pins):
            level = row >> place & 1
            if levels.setdefault(source, level) != level or self._level(source) == 1 - level:
                return False
        return True

    def _is_routed(self, tile, site, pin):
        kind, column = site.split("_")
        return SitePin(tile, kind, f"{column}Y0", pin) in self._routed

    def _carry_is_read(self, tile, site, letter):
        """Whether anything takes the carry out of this LUT's place in the chain."""
        later, features = "ABCD"["ABCD".index(letter) :], self._of(tile, site)
        readers = [f"{each}(FF|OUT)MUX.CY" for each in later]
        readers += [f"{each}(FF|OUT)MUX.XOR" for each in later[1:]]
        taken = any(re.fullmatch("|".join(readers), name) for name in features)
        return taken or self._is_routed(tile, site, "COUT")

    def _unread_row(self, tile, site, letter, row):
        features = self._of(tile, site)
        pins = self._pins(tile, site, [f"{letter}{pin}" for pin in range(1, 7)])
        in_carry = self._carry_is_read(tile, site, letter)
        o6_readers = rf"{letter}(FF|OUT)MUX.(O6|XOR)|.*MUX.F[78]"
        o6 = in_carry or self._is_routed(tile, site, letter)
        o6 = o6 or any(re.fullmatch(o6_readers, name) for name in features)
        o5 = any(re.fullmatch(rf"{letter}((FF|OUT)MUX.O5|5FFMUX.IN_A)", n) for n in features)
        # The chain takes O5 only where O6 is low.
        propagates = pins[5] is HIGH and features[f"{letter}LUT.INIT"] >> (row | 32) & 1
        o5 = o5 or (in_carry and f"CARRY4.{letter}CY0" in features and not propagates)
        if (o6 and self._can_spell(row, pins)) or (
            o5 and row < 32 and self._can_spell(row, pins[:5])
        ):
            return None
        return "harmless: a row of a LUT that nothing can read"
