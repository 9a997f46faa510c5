"""The lab's checker takes right answers, and gives hints and no solutions for wrong ones."""

import inspect
import linecache
import re

import numpy as np
import pytest

import pynq_ntru as ntru
from pynq_ntru.study.lab import Lab
from pynq_ntru.study.lab.exercises import EXERCISES
from tests.common import stock_decrypt
from tests.notebooks import lab_solutions
from tests.stock import SeededRng

# Each is an edit to the solution, and what the feedback must then say.
SLIPS = [
    ("multiply", "a, power", "a, -power", "Which way"),
    ("multiply", " % q", "", "right mod 2048"),
    ("multiply", "sign *", "abs(sign) *", "are negative"),
    ("multiply", "sign *", "(sign == 1) *", "counts too"),
    ("multiply", "np.roll(a, power)", "np.pad(a, (power, 0))[: len(a)]", "from N up"),
    ("multiply", "return", "return a * t #", "place by place"),
    ("multiply", "return", "return np.convolve(a, t) #", "9 coefficients, and N is 5"),
    ("multiply", "enumerate(t)", "enumerate(t[:5])", "your h and a real r"),
    ("multiply", "return", "", "is a `return` missing"),
    ("multiply", "return", "return 'abcde' #", "a str"),
    ("multiply", "return", "return a / 0.7 #", "not whole numbers"),
    ("multiply", "return", "return a[99] #", "IndexError in multiply, at `return a[99]"),
    ("to_trits", "[value // 3, value % 3]", "[value % 3, value // 3]", "Which trit"),
    ("to_trits", '"little"', '"big"', "Which byte"),
    ("to_trits", "trits[:n]", "trits", "10 coefficients, and N is 9"),
    ("hide", "(m + mask) % 3", "m", "not been used"),
    ("hide", " % 3", "", "made of trits"),
    ("hide", "m + mask", "m - mask", "decryption's part"),
    ("hide", " % q", "", "right mod 2048"),
    ("is_balanced", ">=", ">", "at least"),
    ("is_balanced", "(0, 1, 2)", "(1, 2)", "all three"),
    ("is_balanced", "(0, 1, 2)", "set(masked)", "never occurs"),
    ("is_balanced", ">= dm0", ">= 2", "the argument dm0"),
    ("is_balanced", "return all", "return list", "a list"),
    ("encrypt", "if is_balanced", "if True or is_balanced", "not balanced"),
    ("encrypt", "if is_balanced", "if False and is_balanced", "When should it stop"),
    ("encrypt", " + bytes([len(message)])", "", "decryption refuses it"),
    ("encrypt", "lab.params.salt_bytes", "8", "not the length of b"),
    ("encrypt", "b = rng(", "b = np.random.default_rng().bytes(", "did not come from rng"),
    ("encrypt", "while True", "while message := b'x'", "another message"),
    ("recover_g", " // 3", "", "That is 3g"),
    ("recover_g", "fh - q", "fh", "Centre before"),
    ("recover_g", "h + 3 * multiply", "multiply", "t is not f"),
    ("recover_g", "    fh =", "    h, t = lab.h, lab.t\n    fh =", "neighbour"),
    ("open_ciphertext", "fc - q", "fc", "which range"),
    ("open_ciphertext", "c + 3", "3", "and not 3t"),
    ("open_ciphertext", "fc) % 3", "fc)", "right mod 3"),
    ("steal", "+= 3", "+= q", "about c itself"),
    ("steal", "+= 3", "+= 1", "the oracle's answer"),
    ("steal", "oracle(c)", "[oracle(c) for _ in range(4)][0]", "more than 3"),
    ("steal", "oracle(c)", "c % 3", "are wrong"),
    ("forge", "+= 12", "+= q", "c itself"),
    ("forge", "+= 12", "+= 4", "m' changed"),
    ("forge", "+= 12", "+= 3", "the mask changed"),
    ("fewest_units", "-(-n // m)", "n / m", "too few"),
    ("fewest_units", "<=", "<", "fewer units are too"),
    ("fewest_units", "next(m", "next(m / 1", "a float"),
]


@pytest.fixture(scope="module")
def lab():
    return Lab("Ada")


def solutions(lab, name="multiply", old="", new=""):
    """As cells would define them, after one edit."""
    source = inspect.getsource(getattr(lab_solutions, name))
    assert old in source
    edited = re.sub(r"^     (?=\S)", "    ", source.replace(old, new, 1), flags=re.MULTILINE)
    text = inspect.getsource(lab_solutions).replace(source, edited)
    linecache.cache["cell"] = (len(text), None, text.splitlines(keepends=True), "cell")
    exec(compile(text, "cell", "exec"), names := {})
    names.update(lab=lab, N=lab.params.n, q=lab.params.q)
    return names


@pytest.mark.parametrize("name", ["EES401EP1", "EES449EP1", "EES887EP1"])
def test_the_solutions_pass(name):
    lab = Lab("José Núñez", name)
    answers = solutions(lab)
    assert set(lab.progress().state) == {"not started"}
    for exercise in EXERCISES:
        assert lab.check(answers[exercise])
    assert set(lab.progress().state) == {"solved"}
    mine = lab.pack(answers["encrypt"](b"mine", SeededRng(1)))
    assert stock_decrypt(mine, lab.keys) == b"mine"


@pytest.mark.long
def test_the_solutions_pass_for_a_class(params):
    for student in range(5):
        lab = Lab(f"student {student}", params)
        answers = solutions(lab)
        for exercise in EXERCISES:
            assert lab.check(answers[exercise])


@pytest.mark.parametrize(("name", "old", "new", "said"), SLIPS)
def test_a_slip_is_refused_with_its_hint(lab, name, old, new, said):
    verdict = lab.check(solutions(lab, name, old, new)[name])
    assert not verdict and verdict.state == "not yet"
    assert said in verdict.feedback


def test_every_checker_has_been_seen_to_refuse():
    assert {name for name, *_ in SLIPS} == set(EXERCISES)


@pytest.mark.parametrize("name", ["multiply", "to_trits", "hide", "recover_g", "open_ciphertext"])
def test_feedback_does_not_hold_the_answer(lab, name):
    """Of numbers, it has only the inputs, the student's own result, and places."""
    right, results = solutions(lab)[name], []

    def answer(*arguments):
        results.append(right(*arguments))
        return results[-1] + 1

    answer.__name__ = name
    feedback = lab.check(answer).feedback
    assert "the first at index 0" in feedback
    assert not re.search(r"\D+".join(map(str, results[-1][:4])), feedback)


def test_an_unwritten_function_is_named(lab):
    answers = solutions(lab, "multiply", "return", "raise NotImplementedError #")
    assert lab.check(answers["multiply"]).state == "not started"
    assert "calls multiply, which is not written" in lab.check(answers["encrypt"]).feedback


def test_stop_gets_out_of_an_answer(lab):
    with pytest.raises(KeyboardInterrupt):
        lab.check(solutions(lab, "hide", "return", "raise KeyboardInterrupt #")["hide"])


def test_an_error_is_shown_as_text(lab):
    answer = solutions(lab, "hide", "return", "raise ValueError('<script>') #")["hide"]
    assert "<script>" not in lab.check(answer)._repr_html_()


def test_keys_and_examples_follow_from_the_name(lab):
    assert Lab("Ada").keys == lab.keys != Lab("Grace").keys
    assert Lab("Ada").example(b"x").ciphertext == lab.example(b"x").ciphertext
    assert len(Lab("Ada", "EES1499EP1").example(bytes(247), retried=True).attempts) == 2


@pytest.mark.parametrize(
    ("call", "text"),
    [
        (lambda lab: Lab(7), "name must be of type str"),
        (lambda lab: Lab("Ada", "EES1"), "unknown parameter set"),
        (lambda lab: lab.check(np.zeros(3)), "is a function"),
        (lambda lab: lab.check(len), "unknown exercise 'len'; choose from multiply"),
        (lambda lab: lab.example("text"), "encode the text first"),
        (lambda lab: lab.draw_r(b"", "b"), "b must be bytes"),
        (lambda lab: lab.make_mask([1, 2, 3]), "rh has 3 coefficients, not 449"),
        (lambda lab: lab.pack(None), "c must be a flat array"),
    ],
)
def test_bad_arguments(lab, call, text):
    with pytest.raises(ntru.NtruError, match=text):
        call(lab)
