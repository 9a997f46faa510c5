"""Each value that `explain` shows is what stock libntru's own function for that step gives."""

import random
import re

import pytest

import pynq_ntru as ntru
from pynq_ntru.cli.main import main
from pynq_ntru.ntru.steps import explain as explaining
from tests import stock
from tests.common import flip, keys_for, known_answers, stock_decrypt, stock_encrypt
from tests.ntru.forgery import forge, shift_coefficient
from tests.ntru.sves.forgeries import forgeries
from tests.ntru.test_scheme import REFILL_SALT
from tests.reference import cyclic_product
from tests.stock import SeededRng

SECRET = b"attack at dawn"


def views(steps):
    return repr(steps), str(steps), steps._repr_html_()


def retried(**options):
    """This stream's first b fails the weight check."""
    keys = keys_for("EES449EP1")
    for seed in range(100):
        stock_encrypt(SECRET, keys, rng := SeededRng(seed))
        if rng.calls == 2:
            return ntru.explain(SECRET, keys, rng=SeededRng(seed), **options), seed
    raise AssertionError


def test_keys_give_libntrus_coefficients(params):
    keys = keys_for(params.name)
    h, t = stock.polynomials(params, keys.public.to_bytes(), keys.private.to_bytes())
    assert keys.public.coefficients().tolist() == h
    assert keys.private.coefficients().tolist() == t
    keys.private.coefficients()[:] = 0
    assert keys.private.coefficients().tolist() == t


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_every_step(params, share):
    keys, n = keys_for(params.name), params.n
    message = random.Random(n).randbytes(int(share * params.max_message_bytes))
    steps, theirs = ntru.explain(message, keys, rng=SeededRng(n)), SeededRng(n)
    assert steps.ciphertext == stock_encrypt(message, keys, theirs)
    assert len(steps.attempts) == theirs.calls
    sent, opened = steps.encryption, steps.decryption

    assert sent.block.rstrip(b"\0") == (sent.b + bytes([len(message)]) + message).rstrip(b"\0")
    assert sent.m.tolist() == stock.block_trits(n, sent.block)
    assert sent.seed == stock.seed(params, steps.h, message, sent.b)
    assert sent.r.tolist() == stock.blinding(params, sent.seed)
    assert sent.rh.tolist() == cyclic_product(steps.h, sent.r).tolist()
    assert sent.mask.tolist() == stock.mask(params, sent.rh)
    assert sent.c.tolist() == stock.coefficients(n, steps.ciphertext)
    assert sent.masked.tolist() == stock.opened(params, keys.private.to_bytes(), sent.c)

    for name in ("b", "m", "r", "rh", "mask", "masked", "c"):
        assert list(getattr(opened, name)) == list(getattr(sent, name)), name
    assert list(opened.rh_again) == list(sent.rh)
    assert list(opened.fc % 2048) == list((sent.c + 3 * cyclic_product(sent.c, opened.t)) % 2048)
    assert (steps.message, steps.refused_by) == (message, [])


def test_known_answers():
    for vector in known_answers():
        public = ntru.PublicKey.from_bytes(vector["public_key"], vector["set"])
        steps = ntru.explain(vector["message"], public, rng=lambda _, b=vector["b"]: b)
        assert list(steps.encryption.c) == stock.coefficients(public.params.n, vector["ciphertext"])
        assert steps.decryption is None


def test_index_bits_running_out():
    steps = ntru.explain(b"", keys_for("EES449EP1"), rng=lambda _: REFILL_SALT)
    assert list(steps.encryption.r) == stock.blinding(steps.params, steps.encryption.seed)


def test_a_retry_is_shown(overlay):
    steps, seed = retried(overlay=overlay, show_secrets=True)
    rng = SeededRng(seed)
    assert [attempt.b for attempt in steps.attempts] == [rng(16), rng(16)]
    assert [attempt.weight.passed for attempt in steps.attempts] == [False, True]
    for view in views(steps):
        assert "attempt 2 of 2" in view and view.count("FAILED") == 1
        assert ("in software" if overlay is None else f"through {overlay.design}") in view


@pytest.mark.parametrize("name", ["EES401EP1", "EES887EP1"])
def test_a_refusal_names_its_check(name):
    keys = keys_for(name)
    sound, forged = forgeries(keys)
    longest = keys.params.max_message_bytes
    forged["length too great"] = forge(keys.public, bytes(longest), length=longest + 1)
    forged["a step of 12"] = shift_coefficient(sound, keys.params, 5, 12)
    expected = {
        "pairs": ["a pair of twos"],
        "length": ["length too great"],
        "padding": ["first padding byte", "last padding pair"],
        "last trit": ["last trit 1", "last trit 2"],
        "re-encryption": ["another seed's blinding", "a step of 12"],
        "unused bits": ["first unused bit", "last unused bit"],
        "weight": ["weight"] * (name == "EES401EP1"),
    }
    assert ntru.explain_decryption(sound, keys).refused_by == []
    for check, defects in expected.items():
        for defect in defects:
            steps = ntru.explain_decryption(forged.pop(defect), keys, show_secrets=True)
            assert (steps.refused_by, steps.message) == ([check], None)
            assert re.search(rf"refused +the checks that failed\n +{check}\n", str(steps))
            if check not in ("unused bits", "last trit"):  # which libntru lets pass
                assert stock_decrypt(steps.ciphertext, keys) is None
    assert not forged


def test_noise_is_refused_as_libntru_refuses_it(params):
    keys, size = keys_for(params.name), params.ciphertext_bytes
    sound = stock_encrypt(SECRET, keys, SeededRng(1))
    for ciphertext in (bytes(size), b"\xff" * size, flip(sound, 0), flip(sound, 500)):
        assert stock_decrypt(ciphertext, keys) is None
        assert ntru.explain_decryption(ciphertext, keys).refused_by


def test_secrets_show_only_when_asked_for():
    hidden, shown = retried()[0], retried(show_secrets=True)[0]
    sent = shown.encryption
    polynomials = (sent.m, sent.r, sent.rh, sent.mask, sent.masked, shown.decryption.t)
    secrets = [SECRET.decode(), sent.b.hex(" "), "they occur", "places:"]
    secrets += ["".join(f"{value:5}" for value in values[:10]) for values in polynomials]
    parts = [*hidden.attempts, hidden.decryption, *hidden.decryption.checks]
    for secret in secrets:
        assert all(secret in view for view in views(shown))
        assert not any(secret in view for view in (*views(hidden), repr(parts)))
    assert all("show_secrets=True" in view for view in views(hidden))


def test_which_check_refused_is_a_secret_too():
    keys = keys_for("EES401EP1")
    seen = set()
    for ciphertext in forgeries(keys)[1].values():
        steps = ntru.explain_decryption(ciphertext, keys)
        public_row = "".join(f"{value:5}" for value in steps.decryption.c[:10])
        seen.add(tuple(view.replace(public_row, "") for view in views(steps)))
    assert len(seen) == 1


def test_any_message_stays_text():
    message = "<b>¿Qué tal, $x$?\x1b[2J".encode() + b"\xff"
    text, _, html = views(ntru.explain(message, keys_for(), show_secrets=True))
    assert "<b>¿Qué tal, $x$?\\x1b[2J" in text and "&lt;b&gt;¿Qué" in html
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize(("call", "wrong"), [("encrypt", bytes(744)), ("decrypt", b"other")])
def test_a_real_call_that_differs_is_an_error(monkeypatch, call, wrong):
    real = getattr(explaining, call)
    monkeypatch.setattr(
        explaining, call, lambda *given, **options: real(*given, **options) and wrong
    )
    with pytest.raises(ntru.LibraryError, match=f"the {call}ion in software differs"):
        ntru.explain(SECRET, keys_for())


@pytest.mark.parametrize(
    ("call", "text"),
    [
        (lambda keys: ntru.explain("text", keys), "encode the text first"),
        (lambda keys: ntru.explain(bytes(87), keys), "takes at most 86"),
        (lambda keys: ntru.explain(b"", keys.private), "keys must be"),
        (lambda keys: ntru.explain(b"", keys, rng=7), "rng must be a function"),
        (lambda keys: ntru.explain(b"", keys, rng=lambda _: b"short"), "gave 5"),
        (lambda keys: ntru.explain(b"", keys, overlay="stream"), "must be an NtruOverlay"),
        (lambda keys: ntru.explain(b"", keys, show_secrets="no"), "show_secrets"),
        (lambda keys: ntru.explain_decryption(bytes(744), keys.public), "takes a KeyPair"),
        (lambda keys: ntru.explain_decryption(b"short", keys), "has 5 bytes"),
        (lambda keys: ntru.explain_decryption(None, keys), "a ciphertext must be bytes"),
    ],
)
def test_bad_arguments(call, text):
    with pytest.raises(ntru.NtruError, match=text):
        call(keys_for())


def test_the_command(capsys):
    def run(*words):
        return main(["explain", *words]), *capsys.readouterr()

    status, out, _ = run("¡Hola!", "--seed", "a")
    assert status == 0 and re.search(r"accepted +the message\n +'¡Hola!' \(7 bytes\)", out)
    assert out == run("¡Hola!", "--seed", "a")[1] != run("¡Hola!")[1]
    assert re.search(r"failed\n +unused bits\n", run("--flip-bit", "4943")[1])
    status, out, error = run("--flip-bit", "4944")
    assert (status, out) == (1, "") and "--flip-bit must be from 0 to 4943" in error
