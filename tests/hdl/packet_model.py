"""The multiplier's packets as lists of 64-bit words, and a numpy model of how each is answered."""

import numpy as np

from pynq_ntru.ntru.packets import (
    HEADER_BITS,
    INDEX_NEGATIVE_BIT,
    MAGIC,
    MAX_N,
    MIN_N,
    MODULI,
    Refusal,
)
from tests.reference import cyclic_product, random_operands

_FIELD_WIDTHS = {
    "LOAD": 1,
    "MULTIPLY": 1,
    "MODULUS": 2,
    "SLOT": 1,
    "N": 16,
    "WEIGHT": 16,
    "MAGIC": 16,
}


def to_bytes(words):
    return np.array(words, "<u8").tobytes()


def to_words(data):
    return np.frombuffer(bytes(data), "<u8").tolist()


def pack(lanes):
    return to_words(np.array([*lanes, *[0] * (-len(lanes) % 4)], "<u2").tobytes())


def unpack(words):
    return np.frombuffer(to_bytes(words), "<u2").astype(np.int64)


def header(**fields):
    fields = {"MAGIC": MAGIC, **fields}
    return sum(int(value) << HEADER_BITS[name] for name, value in fields.items())


def trailer(refusal=Refusal.NONE):
    return MAGIC << HEADER_BITS["MAGIC"] | refusal


def request(big=None, ternary=None, slot=0, q=2048):
    """Load `big`, multiply by `ternary`, or both."""
    loads, multiplies = big is not None, ternary is not None
    n = len(big if loads else ternary)
    places = np.flatnonzero(ternary) if multiplies else []
    indices = [place | int(ternary[place] < 0) << INDEX_NEGATIVE_BIT for place in places]
    first = header(LOAD=loads, MULTIPLY=multiplies, SLOT=slot, N=n, WEIGHT=len(indices))
    first |= header(MODULUS=MODULI.index(q))
    return [first, *pack(big if loads else []), *pack(indices)]


def product_response(big, ternary, q=2048):
    return [*pack(cyclic_product(big, ternary, q)), trailer()]


def damaged_request(rng):
    """A small request, most often with one thing wrong."""
    n = int(rng.choice([2, 4, 7, 13]))
    big, ternary = random_operands(rng, n, int(rng.integers(n + 1)), 1 << 16)
    operands = [(big, None), (None, ternary), (big, ternary), (big, ternary)][rng.integers(4)]
    words = request(*operands, slot=int(rng.integers(2)), q=rng.choice(MODULI, p=[0.6, 0.2, 0.2]))
    noise = to_words(rng.bytes(8 * int(rng.integers(1, 4))))
    match rng.integers(6):
        case 0:
            words[0] ^= 1 << int(rng.integers(64))
        case 1:
            words[-1] ^= 1 << int(rng.integers(64))
        case 2:
            words = words[: rng.integers(len(words)) + 1]
        case 3:
            words += noise
        case 4:
            words = noise
    return words


class PacketModel:
    def __init__(self, moduli=MODULI):
        self.moduli = moduli
        self.slots = {}

    def answer(self, words):
        fields = {
            name: words[0] >> HEADER_BITS[name] & (1 << width) - 1
            for name, width in _FIELD_WIDTHS.items()
        }
        loads, multiplies, modulus, slot, n, weight, magic = fields.values()
        well_formed = header(**fields) == words[0] and magic == MAGIC and (loads or multiplies)
        if not (well_formed and MIN_N <= n <= MAX_N and weight <= n and modulus < len(self.moduli)):
            return [trailer(Refusal.BAD_HEADER)]
        if not loads and len(self.slots.get(slot, [])) != n:
            return [trailer(Refusal.NO_OPERAND)]

        if loads and len(words) > 1:
            self.slots.pop(slot, None)
        operand_end = 1 + loads * -(-n // 4)
        length = operand_end + multiplies * -(-weight // 4)
        if len(words) != length:
            return [trailer(Refusal.TOO_SHORT if len(words) < length else Refusal.TOO_LONG)]
        negative, places = divmod(unpack(words[operand_end:])[:weight], 1 << INDEX_NEGATIVE_BIT)
        if any(places >= n):
            return [trailer(Refusal.BAD_INDEX)]

        if loads:
            self.slots[slot] = unpack(words[1:operand_end])[:n]
        if not multiplies:
            return [trailer()]
        ternary = np.zeros(n, np.int64)
        np.add.at(ternary, places, 1 - 2 * negative)
        return product_response(self.slots[slot], ternary, self.moduli[modulus])
