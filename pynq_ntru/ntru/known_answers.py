"""What an overlay must get right. The answers are numpy's and stock libntru's."""

import hashlib
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from ..errors import DecryptionError, OverlayError
from .batches import STOCK, Decryption, Encryption, Engine
from .designs import NtruDesign
from .keys import KeyPair, generate_keypair
from .libntru.parameter_sets import PARAMETER_SETS, ParameterSet
from .multiply import first_difference, multiply
from .packets import MAX_N, Q

_QUICKEST_SETS = ("EES659EP1", "EES1087EP1")  # one for each hash function
_JOB_OVERHEAD_WORDS = 5  # more than a job or its record adds to a ciphertext
HOW_TO_RECORD = (
    "To record a waveform, run `pynq-ntru waveform` with this --design, --m and any --variant, "
    "or call pynq_ntru.record_failure"
)


@cache
def _keys(name: str) -> KeyPair:
    return generate_keypair(name, seed=b"known answer")


def _check_product(engine: Engine, q: int) -> None:
    """One of the largest size."""
    noise = np.frombuffer(hashlib.shake_128(b"known answer").digest(4 * MAX_N), "<u2")
    big, picks = noise.astype(np.int64).reshape(2, MAX_N)
    ternary = np.where(picks % 64 == 0, 1 - 2 * (picks >> 15), 0)
    multiply(engine.fabric, big % q, ternary, q, verify=True, advice=HOW_TO_RECORD)


@contextmanager
def _unverified(engine: Engine) -> Iterator[None]:
    """C would discard a wrong result before it could be described."""
    distrusted, engine.fabric.overclocked = engine.fabric.overclocked, False
    try:
        yield
    finally:
        engine.fabric.overclocked = distrusted


def _compare(expected: Sequence[bytes], got: Sequence[bytes], failure: str) -> None:
    for right, found in zip(expected, got, strict=True):
        if right != found:
            mistake = f"it has {len(found)} bytes, not {len(right)}"
            if len(right) == len(found):
                mistake = first_difference(list(right), list(found), "byte", "it")
            raise OverlayError(f"{failure}: {mistake}. {HOW_TO_RECORD}")


def _check_messages(engine: Engine, keys: KeyPair, lengths: Sequence[int]) -> list[bytes]:
    """Encrypt and decrypt a message of each length, and return the ciphertexts."""
    messages = [random.Random(length).randbytes(length) for length in lengths]
    expected = Encryption(keys, messages, random.Random(0).randbytes).run(STOCK)
    with _unverified(engine):
        made = Encryption(keys, messages, random.Random(0).randbytes).run(engine)
        _compare(expected, made, f"a ciphertext of {keys.params} differs from libntru's")
        try:
            read = Decryption(keys, expected).run(engine)
        except DecryptionError:
            failure = f"libntru's ciphertext of {keys.params} was refused"
            raise OverlayError(f"{failure}. {HOW_TO_RECORD}") from None
    _compare(messages, read, f"libntru's ciphertext of {keys.params} decrypts to another message")
    return expected


def _check_refusal(engine: Engine, keys: KeyPair, ciphertext: bytes) -> None:
    try:
        Decryption(keys, [bytes([ciphertext[0] ^ 1]) + ciphertext[1:]]).run(engine)
    except DecryptionError:
        return
    raise OverlayError(f"an altered ciphertext of {keys.params} was accepted")


def check_briefly(engine: Engine) -> None:
    """A product, and the scheme with each hash function: the check before any user's data."""
    _check_product(engine, Q)
    for name in _QUICKEST_SETS:
        _check_messages(engine, _keys(name), [12])


@contextmanager
def short_bundles(fabric: Any, params: ParameterSet, jobs: int) -> Iterator[None]:
    """Have sves-array use only so much of each cached buffer as `jobs` need, and so cut finer."""
    room = fabric.cached[0].room
    try:
        for buffer in fabric.cached:
            buffer.room = min(jobs * (params.ciphertext_bytes // 8 + _JOB_OVERHEAD_WORDS), room)
        yield
    finally:
        for buffer in fabric.cached:
            buffer.room = room


def check_pipeline(engine: Engine, engines: int) -> None:
    """Three bundles each way, so that every engine works, and a cached buffer is used twice."""
    keys, messages = _keys(_QUICKEST_SETS[0]), [bytes([i]) * i for i in range(3 * engines)]
    with short_bundles(engine.fabric, keys.params, engines):
        # Bundles overlap only with the kernel's salts, so C asks libntru what each should give.
        ciphertexts = Encryption(keys, messages).run(replace(engine, verify=True))
        if Decryption(keys, ciphertexts).run(engine) != messages:
            raise OverlayError(f"a batch of {keys.params} decrypts to other messages")


def check_set(engine: Engine, engines: int, name: str) -> None:
    """An empty message, a longest one in each engine, and an altered ciphertext."""
    keys = _keys(name)
    ciphertexts = _check_messages(engine, keys, [0, *[keys.params.max_message_bytes] * engines])
    _check_refusal(engine, keys, ciphertexts[0])


def _check_longest(engine: Engine, engines: int, name: str) -> None:
    keys = _keys(name)
    ciphertexts = _check_messages(engine, keys, [keys.params.max_message_bytes] * engines)
    if name == _QUICKEST_SETS[0]:
        _check_refusal(engine, keys, ciphertexts[0])


def check_thoroughly(engine: Engine, design: NtruDesign) -> str:
    """A longest message on every set, an altered ciphertext, and a product for each modulus."""
    for name in PARAMETER_SETS:
        _check_longest(engine, design.engines, name)
    for q in design.moduli:
        _check_product(engine, q)
    where = f" in each of {design.engines} engines" if design.engines > 1 else ""
    return (
        f"encryption and decryption on {len(PARAMETER_SETS)} sets against libntru{where}, "
        f"a refused ciphertext, and a product mod {', '.join(map(str, design.moduli))}"
    )


def steps(engine: Engine, design: NtruDesign) -> Iterator[Callable[[], object]]:
    """The cases of the brief and the thorough check one by one, with the simplest first."""
    yield from (partial(_check_product, engine, q) for q in design.moduli)
    yield from (partial(_check_messages, engine, _keys(name), [12]) for name in _QUICKEST_SETS)
    if design.engines > 1:
        yield partial(check_pipeline, engine, design.engines)
    yield from (partial(_check_longest, engine, design.engines, name) for name in PARAMETER_SETS)
