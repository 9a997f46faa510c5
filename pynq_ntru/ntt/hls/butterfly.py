"""A butterfly as a dataflow graph. It multiplies by shifts and additions, so no tool uses a DSP."""

from veriloggen.stream import LUT, Cat

from ...hls.dataflow import Value, chained, choose, select, sized

WIDTH = 14
MODULI = (3329, 7681, 12289, 12289)  # by the codes of ntt_moduli.vh


def product(a: Value, b: Value) -> Value:
    """In whole numbers, by a tree of adders."""
    if len(b) == 1:
        return chained(choose(b, a))
    half = len(b) // 2
    low, high = product(a, b[:half]), product(a, b[half:])
    return Cat(sized(high, len(a) + len(b) - half) + low[half:], low[:half])


class Residues:
    """Arithmetic mod the q that `code` names. Operands and results are below q."""

    def __init__(self, code: Value) -> None:
        self.code, self.q = code, select(code, [sized(q, WIDTH) for q in MODULI])

    def _below_q(self, below_2q: Value) -> Value:
        less = chained(sized(below_2q, WIDTH + 1) - self.q)
        return choose(less[WIDTH], below_2q[:WIDTH], less)

    def _worth(self, digit: Value, shift: int) -> Value:
        table = [(number << shift) % q for q in MODULI for number in range(16)]
        return sized(LUT(Cat(self.code, digit), table, WIDTH, signed=False), 16)

    def add(self, a: Value, b: Value) -> Value:
        return self._below_q(sized(a, WIDTH + 1) + b)

    def subtract(self, a: Value, b: Value) -> Value:
        gap = sized(a, WIDTH + 1) - b
        return gap[:WIDTH] + chained(choose(gap[WIDTH], self.q))

    def halve(self, a: Value) -> Value:
        one_half = Cat(self.q[2:], sized(1, 1))  # (q + 1) / 2, as q is 1 mod 4
        return sized(a[1:], WIDTH) + chained(choose(a[0], one_half))

    def reduce(self, number: Value) -> Value:
        """Of up to 28 bits. Tables give what its hexadecimal digits above the third are worth."""
        a, b, c, d = (self._worth(number[bit : bit + 4], bit) for bit in range(12, 28, 4))
        total = (a + b) + (c + d) + number[:12]
        # Folded once more it is below 2q: even for 3329, where the top digit is at most 4.
        return self._below_q(self._worth(total[12:], 12) + total[:12])


def butterfly(mod: Residues, inverse: Value, x: Value, y: Value, w: Value) -> tuple[Value, Value]:
    """x + y w and x - y w; or if `inverse`, (x + y) / 2 and w (y - x) / 2.

    Halving gives the inverse transform its 1/n. A forward y may be any 16 bits if w is 1.
    """
    gap = mod.halve(mod.subtract(y[:WIDTH], x))
    kept = choose(inverse, mod.add(x, gap), x)
    scaled = mod.reduce(product(choose(inverse, sized(gap, len(y)), y), w))
    lower = mod.add(kept, chained(choose(inverse, sized(0, WIDTH), scaled)))
    return lower, choose(inverse, scaled, mod.subtract(kept, scaled))
