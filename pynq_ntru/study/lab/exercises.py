"""Each exercise's cases: small ones to follow by hand, then real ones under the lab's keys."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from ...ntru.packets import Q
from ...ntru.ring import Coefficients, cyclic_product
from ...ntru.steps import sves
from ...ntru.steps.explain import explain_decryption
from ...ntru.steps.values import Attempt, Opening
from .marking import Case, MistakeError, as_polynomial, equal_to, kind_of
from .workbench import RETRYING_SETS, Workbench

_REAL = "a real ciphertext"
_MOST_SALTS, _MOST_QUESTIONS = 50, 3


def _messages(bench: Workbench) -> list[bytes]:
    longest, source = bench.params.max_message_bytes, bench.random("messages")
    return [source.randbytes(length) for length in (longest // 3, longest, 0)]


def _real_steps(bench: Workbench) -> Iterator[tuple[Attempt, Opening]]:
    for message in _messages(bench):
        steps = bench.example(message)
        assert steps.encryption and steps.decryption
        yield steps.encryption, steps.decryption


def _product_case(label: str, a: Coefficients, t: Coefficients) -> Case:
    n, whole = len(a), np.append(np.convolve(a, t), 0)
    slips = {
        "Which way does multiplying by x move a coefficient?": cyclic_product(
            a, np.roll(t[::-1], 1)
        ),
        "What becomes of the powers from N up?": whole[:n],
        "In this ring x^N is 1, and not -1.": whole[:n] - whole[n:],
        "Some coefficients of t are negative.": cyclic_product(a, abs(t)),
        "A term of t that is -1 counts too.": cyclic_product(a, np.maximum(t, 0)),
        "numpy's * goes place by place, which is no product of polynomials.": a * t,
    }
    return Case(label, (a, t), equal_to(cyclic_product(a, t), slips))


def _multiply(bench: Workbench) -> Iterator[Case]:
    a = [10, 20, 30, 40, 50]
    for t in ([0, 1, 0, 0, 0], [1, 0, -1, 0, 0], [-1, 1, 0, 1, -1]):
        yield _product_case(f"a = {a} and t = {t}", np.array(a), np.array(t))
    for attempt, _ in _real_steps(bench):
        yield _product_case("your h and a real r", bench.h, attempt.r)


def _trits_case(label: str, block: bytes, n: int) -> Case:
    mirrored = bytes(int(f"{byte:08b}"[::-1], 2) for byte in block)
    from_the_top = [int(f"{value:03b}"[::-1], 2) for value in sves.unpack(mirrored, 3, n // 2 + 1)]
    slips = {
        "Which trit of a pair comes first?": sves.to_trits(block, n + 1)[np.arange(n) ^ 1],
        "Which end of a byte comes first?": sves.to_trits(sves.pack(from_the_top, 3), n),
        "Which byte holds the lowest bits?": sves.to_trits(block[::-1], n),
    }
    return Case(label, (block, n), equal_to(sves.to_trits(block, n), slips, 3))


def _to_trits(bench: Workbench) -> Iterator[Case]:
    for block, n in ([0b00001011], 4), ([0b11000110, 0b00000101], 8), ([0b00111001], 9):
        label = f"the bytes {' '.join(f'{byte:08b}' for byte in block)} and n = {n}"
        yield _trits_case(label, bytes(block), n)
    for attempt, _ in _real_steps(bench):
        yield _trits_case("a real block", attempt.block, bench.params.n)


def _hiding_case(label: str, m: Coefficients, mask: Coefficients, rh: Coefficients) -> Case:
    masked = (m + mask) % 3
    slips = {
        "The mask has not been used.": rh + m,
        "m' must be made of trits before it meets r*h.": rh + m + mask,
        "Taking the mask away is decryption's part.": rh + (m - mask) % 3,
        "libntru adds a trit as 0, 1 or 2, and never as -1.": rh + (masked + 1) % 3 - 1,
        "That is m', which is not hidden yet.": masked,
    }
    return Case(label, (m, mask, rh), equal_to((rh + masked) % Q, slips))


def _hide(bench: Workbench) -> Iterator[Case]:
    m, mask, rh = [0, 1, 2, 2, 1], [1, 2, 2, 0, 1], [100, 200, 300, 400, Q - 1]
    yield _hiding_case(f"m = {m}, mask = {mask} and rh = {rh}", *map(np.array, (m, mask, rh)))
    for attempt, _ in _real_steps(bench):
        yield _hiding_case("a real encryption", attempt.m, attempt.mask, attempt.rh)


def _judge_balance(expected: bool, hint: str, result: Any) -> None:
    if not isinstance(result, bool | np.bool_):
        raise MistakeError(f"it returned {kind_of(result)}, and not one truth value.")
    if result != expected:
        raise MistakeError(f"it judged wrongly. {hint}")


def _is_balanced(bench: Workbench) -> Iterator[Case]:
    source, dm0, n = bench.random("weights"), bench.dm0, bench.params.n
    counts_and_hints = [([4, 3, 3], 2, "Count each trit.")]
    for trit in range(3):
        for fewest, least, hint in [
            (1, 2, "Have all three trits been counted?"),
            (2, 2, "What does 'at least' allow?"),
            (0, 2, "A trit that never occurs has a count too."),
            (dm0 - 1, dm0, "The limit is the argument dm0."),
        ]:
            other = 4 if least == 2 else (n - fewest) // 2
            counts_and_hints.append((np.roll([fewest, other, other], trit).tolist(), least, hint))
    for counts, least, hint in counts_and_hints:
        masked = np.array(source.sample(range(3), sum(counts), counts=counts))
        label = "{} zeros, {} ones and {} twos, with dm0 = {}".format(*counts, least)
        yield Case(label, (masked, least), partial(_judge_balance, min(counts) >= least, hint))


def _encryption_case(bench: Workbench, label: str, message: bytes, first: list[bytes]) -> Case:
    source, given = bench.random(label), list[bytes]()

    def rng(length: int) -> bytes:
        if length != bench.params.salt_bytes:
            raise MistakeError(f"it asked rng for {length} bytes, which is not the length of b.")
        if len(given) == _MOST_SALTS:
            raise MistakeError(f"it asked rng for {_MOST_SALTS} values of b. When should it stop?")
        given.append(first.pop() if first else source.randbytes(length))
        return given[-1]

    def judge(result: Any) -> None:
        steps = explain_decryption(bench.pack(as_polynomial(result, bench.params.n)), bench.keys)
        assert steps.decryption
        if steps.refused_by:
            hint = "Set each of your values beside those of lab.example(message)."
            if steps.refused_by == ["weight"]:
                hint = "What must happen when m' is not balanced?"
            raise MistakeError(f"decryption refuses it: {', '.join(steps.refused_by)}. {hint}")
        if steps.message != message:
            raise MistakeError("it decrypts, but to another message.")
        if steps.decryption.b not in given:
            raise MistakeError("it decrypts, but its b did not come from rng.")

    return Case(label, (message, rng), judge)


def _encrypt(bench: Workbench) -> Iterator[Case]:
    for message in _messages(bench):
        sound = bench.example(message).attempts[0].b
        yield _encryption_case(bench, f"a message of {len(message)} bytes", message, [sound])
    if bench.params.name in RETRYING_SETS:
        unlucky = bench.example(b"again", retried=True).attempts[0].b
        yield _encryption_case(bench, "an unlucky first b", b"again", [unlucky])


def _recover_g(bench: Workbench) -> Iterator[Case]:
    for label, owner in [
        ("your", bench),
        ("a neighbour's", Workbench(bench.name + "'s neighbour")),
    ]:
        h, t = owner.h, owner.t
        fh = (h + 3 * cyclic_product(h, t)) % Q
        slips = {
            "That is 3g.": fh,
            "Centre before you divide: a large value mod q stands for a negative one.": fh // 3,
            "t is not f.": sves.centred(cyclic_product(h, t)) // 3,
        }
        yield Case(f"{label} keys", (h, t), equal_to(sves.centred(fh) // 3, slips))


def _open_ciphertext(bench: Workbench) -> Iterator[Case]:
    for _, opening in _real_steps(bench):
        c, t = opening.c, opening.t
        slips = {
            "3 does not divide q, so it matters which range f*c is in.": opening.fc % Q % 3,
            "t is not f.": sves.centred(cyclic_product(c, t)) % 3,
            "f is 1 + 3t, and not 3t.": sves.centred(3 * cyclic_product(c, t)) % 3,
        }
        yield Case(_REAL, (c, t), equal_to(opening.masked, slips, 3))


def _theft_case(bench: Workbench, r: Coefficients, source: random.Random) -> Case:
    m = np.array(source.choices(range(3), k=bench.params.n))
    c, answers = (cyclic_product(bench.h, r) + m) % Q, list[Coefficients]()

    def oracle(question: Any) -> Coefficients:
        asked = sves.unpack(bench.pack(question), sves.COEFFICIENT_BITS, len(c))
        if (asked == c).all():
            raise MistakeError("it asked the oracle about c itself, mod q. Change c a little.")
        if len(answers) == _MOST_QUESTIONS:
            raise MistakeError(f"it asked the oracle more than {_MOST_QUESTIONS} questions.")
        answers.append(sves.centred(asked + 3 * cyclic_product(asked, bench.t)) % 3)
        return answers[-1].copy()

    def judge(result: Any) -> None:
        hint = "That is the oracle's answer. What did your change to c do to it?"
        equal_to(m, {hint: answers[-1]} if answers else {}, 3)(result)

    return Case("a bare ciphertext", (c, oracle), judge)


def _steal(bench: Workbench) -> Iterator[Case]:
    source = bench.random("theft")
    for attempt, _ in _real_steps(bench):
        yield _theft_case(bench, attempt.r, source)


def _judge_forgery(bench: Workbench, honest: Opening, result: Any) -> None:
    steps = explain_decryption(bench.pack(as_polynomial(result, len(honest.c))), bench.keys)
    assert steps.decryption
    if (steps.decryption.c == honest.c).all():
        raise MistakeError("it returned c itself, mod q.")
    if (steps.decryption.masked != honest.masked).any():
        raise MistakeError("m' changed. Which changes to c does opening it not see?")
    if (steps.decryption.mask != honest.mask).any():
        raise MistakeError("m' is the same, but the mask changed. What is the mask made from?")


def _forge(bench: Workbench) -> Iterator[Case]:
    for _, opening in _real_steps(bench):
        yield Case(_REAL, (opening.c,), partial(_judge_forgery, bench, opening))


def _judge_units(n: int, weight: int, budget: int, result: Any) -> None:
    if isinstance(result, bool) or not isinstance(result, int | np.integer):
        raise MistakeError(f"it returned {kind_of(result)}, and not an int.")
    if result < 1 or -(-n // result) * weight > budget:
        raise MistakeError(f"M = {result} is too few. A block that is partly full takes as long.")
    if result > 1 and -(-n // (result - 1)) * weight <= budget:
        raise MistakeError(f"M = {result} is within the budget, but fewer units are too.")


def _fewest_units(bench: Workbench) -> Iterator[Case]:
    n, weight, source = bench.params.n, bench.params.weight, bench.random("budgets")
    budgets = [n * weight, weight, *source.sample(range(weight, 40 * weight), 5)]
    real = [(n, weight, budget) for budget in budgets]
    for point in [(8, 2, 4), (7, 4, 11), (7, 4, 12), *real]:
        label = "n = {}, weight = {} and budget = {}".format(*point)
        yield Case(label, point, partial(_judge_units, *point))


EXERCISES: dict[str, Callable[[Workbench], Iterator[Case]]] = {
    "multiply": _multiply,
    "to_trits": _to_trits,
    "hide": _hide,
    "is_balanced": _is_balanced,
    "encrypt": _encrypt,
    "recover_g": _recover_g,
    "open_ciphertext": _open_ciphertext,
    "steal": _steal,
    "forge": _forge,
    "fewest_units": _fewest_units,
}
