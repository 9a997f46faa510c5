"""What a configured slice computes (UG474)."""

from collections.abc import Callable, Mapping
from functools import cached_property

from . import tables
from .circuit import HIGH, LOW, ONE, ZERO, Logic, Net, Unknown, both, choose, inverse
from .elements import lut_ram, register

_LETTERS = "ABCD"
_TIED: dict[Net, int] = {LOW: ZERO, HIGH: ONE}
_UNSUPPORTED = ("LATCH", *(f"{letter}LUT.SRL" for letter in _LETTERS))


class Slice:
    """Four LUTs, their multiplexers, a carry chain and eight flip-flops."""

    def __init__(self, name: str, features: Mapping[str, int], pin: Callable[[str], Net]) -> None:
        self._name, self._features, self._pin = name, features, pin
        self._made: dict[str, Net] = {}

    def output(self, pin: str) -> Net:
        """What drives one of its output pins."""
        for feature in _UNSUPPORTED:
            if feature in self._features:
                return Unknown(f"{self._name} is set to {feature}, which the flow does not use")
        if pin == "COUT":
            return self._carry_into(4)
        letter, role = pin[0], pin[1:]
        if role == "MUX":
            return self._selected(f"{letter}OUTMUX")
        return self._once(pin, self._flip_flop if role == "Q" else self._lut_o6)

    def _once(self, name: str, make: Callable[[str], Net]) -> Net:
        if name not in self._made:
            self._made[name] = make(name[0])
        return self._made[name]

    def _selected(self, mux: str) -> Net:
        letter, place = mux[0], _LETTERS.index(mux[0])
        choices = [name.partition(".")[2] for name in self._features if name.startswith(f"{mux}.")]
        match choices:
            case ["O6"]:
                return self.output(letter)
            case ["O5" | "IN_A"]:
                return self._o5(letter)
            case [choice] if choice in ("IN_B", f"{letter}X"):
                return self._pin(f"{letter}X")
            case ["XOR"]:
                return Logic(0b0110, (self.output(letter), self._carry_into(place)))
            case ["CY"]:
                return self._carry_into(place + 1)
            case ["F7"]:
                return self._f7(letter)
            case ["F8"]:
                return choose(self._pin("BX"), self._f7("C"), self._f7("A"))
            case [choice] if choice == f"{letter}5Q":
                return self._once(choice, self._second_flip_flop)
        return Unknown(f"{self._name}.{mux} selects {' and '.join(choices) or 'nothing'}")

    def _f7(self, letter: str) -> Net:
        partner = _LETTERS[_LETTERS.index(letter) + 1]
        return choose(self._pin(f"{letter}X"), self.output(partner), self.output(letter))

    def _carry_into(self, place: int) -> Net:
        if place:
            letter = _LETTERS[place - 1]
            from_lut = f"CARRY4.{letter}CY0" in self._features
            generated = self._o5(letter) if from_lut else self._pin(f"{letter}X")
            return choose(self.output(letter), generated, self._carry_into(place - 1))
        for source in ("AX", "CIN"):
            if f"PRECYINIT.{source}" in self._features:
                return self._pin(source)
        return HIGH if "PRECYINIT.C1" in self._features else LOW

    # ---- LUTs

    def _o5(self, letter: str) -> Net:
        return self._once(f"{letter}O5", self._lut_o5)

    def _lut_o5(self, letter: str) -> Net:
        if f"{letter}LUT.RAM" in self._features:
            return self._memory(letter, 0)
        return self._logic(letter, 5)

    def _lut_o6(self, letter: str) -> Net:
        if f"{letter}LUT.RAM" in self._features:
            return choose(self._pin(f"{letter}6"), self._o5(letter), self._memory(letter, 1))
        return self._logic(letter, 6)

    def _address(self, letter: str, bits: int) -> list[Net]:
        return [self._pin(f"{letter}{bit + 1}") for bit in range(bits)]

    def _logic(self, letter: str, bits: int) -> Net:
        # Pins that the table ignores must go now: where two LUTs share them, they close loops.
        nets = self._address(letter, bits)
        ranks = [_TIED.get(net, pin + 2) for pin, net in enumerate(nets)]
        table, kept = tables.simplify(self._features.get(f"{letter}LUT.INIT", 0), ranks)
        return Logic(table, [nets[rank - 2] for rank in kept])

    def _memory(self, letter: str, half: int) -> Net:
        """All four LUTs are written at D's address, and each is read at its own."""
        features = self._features
        if "DLUT.RAM" not in features:
            return Unknown(f"{self._name} has LUT RAM, but not in its D LUT")
        enable = self._pin("CE" if "WEMUX.CE" in features else "WE")
        data = self._write_data(letter)
        selects = [("WA7USED", "CX", letter in "AC"), ("WA8USED", "BX", letter in "AB")]
        wanted = [(pin, level) for feature, pin, level in selects if feature in features]
        if f"{letter}LUT.SMALL" not in features:
            wanted.append(("D6", bool(half)))
        elif half:
            data = self._pin(f"{letter}X")
        for pin, level in wanted:
            enable = both(enable, self._pin(pin) if level else inverse(self._pin(pin)))
        return lut_ram(
            f"{self._name}.{letter}{5 + half}LUT",
            contents=features.get(f"{letter}LUT.INIT", 0) >> 32 * half & 0xFFFF_FFFF,
            clock=self._clock,
            enable=enable,
            data=data,
            write_address=self._address("D", 5),
            read_address=self._address(letter, 5),
        )

    def _write_data(self, letter: str) -> Net:
        if letter == "D" or f"{letter}LUT.DI1MUX.{letter}I" in self._features:
            return self._pin(f"{letter}I")
        return self._write_data("B" if letter == "A" else "D")

    # ---- Flip-flops

    @cached_property
    def _clock(self) -> Net:
        return inverse(self._pin("CLK")) if "CLKINV" in self._features else self._pin("CLK")

    def _second_flip_flop(self, letter: str) -> Net:
        return self._flip_flop(f"{letter}5")

    def _flip_flop(self, which: str) -> Net:
        features = self._features
        return register(
            f"{self._name}.{which}FF",
            clock=self._clock,
            enable=self._pin("CE") if "CEUSEDMUX" in features else HIGH,
            reset=self._pin("SR") if "SRUSEDMUX" in features else LOW,
            data=self._selected(f"{which}FFMUX"),
            initial=f"{which}FF.ZINI" not in features,
            resets_to=f"{which}FF.ZRST" not in features,
            synchronous="FFSYNC" in features,
        )
