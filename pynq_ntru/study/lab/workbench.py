"""What a student works with: throwaway keys, real examples, and the steps that are given."""

import hashlib
import random
from collections.abc import Iterator
from itertools import count

import numpy as np
from numpy.typing import ArrayLike

from ...arguments import as_bytes, as_flag, as_instance
from ...errors import ArgumentError
from ...ntru.keys import generate_keypair
from ...ntru.libntru.parameter_sets import ParameterSet
from ...ntru.packets import Q
from ...ntru.ring import Coefficients, as_polynomial
from ...ntru.steps import sves
from ...ntru.steps.explain import Explanation, explain

RETRYING_SETS = ("EES449EP1", "EES401EP1")  # on the others a retry is too rare to search for


class Workbench:
    """Everything follows from `name`, so each student has keys of their own, and keeps them."""

    def __init__(self, name: str = "", params: ParameterSet | str = RETRYING_SETS[0]) -> None:
        self.name = as_instance(name, "name", str)
        self._seed = hashlib.sha256(name.encode(errors="replace")).digest()
        self.keys = generate_keypair(params, self._seed)
        self.params = self.keys.params
        self._scheme = sves.Scheme.named(self.params)
        self.dm0 = self._scheme.min_trits

    @property
    def h(self) -> Coefficients:
        """The public key."""
        return self.keys.public.coefficients()

    @property
    def t(self) -> Coefficients:
        """The private key."""
        return self.keys.private.coefficients()

    def random(self, purpose: str) -> random.Random:
        """The same numbers whenever it is asked for the same purpose."""
        return random.Random(f"{self._seed.hex()} {as_instance(purpose, 'purpose', str)!a}")

    def _examples(self, message: bytes) -> Iterator[Explanation]:
        for number in count():
            rng = self.random(f"b {number}").randbytes
            yield explain(message, self.keys, rng=rng, show_secrets=True)

    def example(self, message: bytes, *, retried: bool = False) -> Explanation:
        """A real encryption and decryption. If `retried`, of two attempts, on a set that does."""
        if as_flag(retried, "retried") and self.params.name not in RETRYING_SETS:
            other = Workbench(self.name)
            fitting = as_bytes(message, "a message")[: other.params.max_message_bytes]
            return other.example(fitting, retried=True)
        attempts = 2 if retried else 1
        return next(steps for steps in self._examples(message) if len(steps.attempts) == attempts)

    def _polynomial(self, values: ArrayLike, what: str) -> Coefficients:
        polynomial = as_polynomial(values, what)
        if len(polynomial) != self.params.n:
            raise ArgumentError(f"{what} has {len(polynomial)} coefficients, not {self.params.n}")
        return polynomial.astype(np.int64) % Q

    def draw_r(self, message: bytes, b: bytes) -> Coefficients:
        """The blinding polynomial for this message and random value, under `h`."""
        seed = self._scheme.seed(self.h, as_bytes(message, "message"), as_bytes(b, "b"))
        return self._scheme.draw_r(seed)

    def make_mask(self, rh: ArrayLike) -> Coefficients:
        """The mask that r*h gives."""
        return self._scheme.make_mask(self._polynomial(rh, "rh"))

    def pack(self, c: ArrayLike) -> bytes:
        """A ciphertext's bytes, from its coefficients mod q."""
        return sves.pack(self._polynomial(c, "c"), sves.COEFFICIENT_BITS)
