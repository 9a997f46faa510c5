"""Packets and their results, written from docs/rsa.md and not from the driver."""

from functools import reduce

ONES = 2**64 - 1
LOAD, STORE, MULTIPLY = 1, 2, 3


def check_word(words):
    return reduce(lambda total, word: (total << 1 | total >> 63) & ONES ^ word, [*words, 0], 0)


def header(limbs, operations):
    return 0x5253 << 48 | operations << 32 | limbs << 16


def load(target, number, limbs, m):
    return [LOAD | target << 8, *(number >> m * j & 2**m - 1 for j in range(limbs))]


def store(source):
    return [STORE | source << 16]


def multiply(target, a, b, modulus):
    return [MULTIPLY | target << 8 | a << 16 | b << 24 | modulus << 32]


def sealed(words):
    return [*words, check_word(words)]


def request(limbs, *operations):
    return sealed([header(limbs, len(operations)), *(w for words in operations for w in words)])


def numbers(response, limbs, m):
    """What a response holds, once its check word is found to be right."""
    *words, check = map(int, response)
    assert check == check_word(words)
    runs = (words[at : at + limbs] for at in range(0, len(words), limbs))
    return [sum(limb << m * j for j, limb in enumerate(run)) for run in runs]


def product(a, b, n, limbs, m):
    """Orup's recurrence on whole numbers: what MULTIPLY must give, bit for bit."""
    n, total = n % 2 ** (m * (limbs - 1)), 0
    for step in range(limbs + 2):
        total = (total >> m) + total % 2**m * n + (b >> m * step) % 2**m * a
    return total % 2 ** (m * limbs)


def operations_in(words):
    """The place of each operation in a request, and its code."""
    limbs, at = words[0] >> 16 & 0xFFFF, 1
    while at < len(words) - 1:
        yield at, words[at] & 3
        at += 1 + limbs * (words[at] & 3 == LOAD)
