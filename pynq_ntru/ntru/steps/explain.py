"""Makes a real call, and works out each of its steps, which must arrive at the same result."""

import os
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ...arguments import as_bytes, as_flag
from ...errors import ArgumentTypeError, DecryptionError, LibraryError, NtruError, OverlayError
from ...native.caller import Rng, draw_from
from ..keys import KeyPair, PublicKey
from ..libntru.parameter_sets import ParameterSet
from ..ring import Coefficients
from ..scheme import decrypt, encrypt
from . import report, values
from .sves import COEFFICIENT_BITS, Scheme, pack

if TYPE_CHECKING:
    from ..overlay import NtruOverlay


@dataclass(frozen=True, repr=False, eq=False)
class Explanation:
    """The steps of an encryption, a decryption or both. Print it, or end a notebook's cell with it.

    Its attributes hold every value, secrets too. Its text and HTML do only with `show_secrets`.
    """

    params: ParameterSet
    h: Coefficients
    message: bytes | None  # None if the ciphertext was refused
    ciphertext: bytes
    attempts: tuple[values.Attempt, ...]  # all but the last failed the weight check
    decryption: values.Opening | None
    ran_in: str
    show_secrets: bool

    @property
    def encryption(self) -> values.Attempt | None:
        """The attempt that made the ciphertext."""
        return self.attempts[-1] if self.attempts else None

    @property
    def refused_by(self) -> list[str]:
        """The names of decryption's failed checks. Never tell them to whoever sent a ciphertext."""
        checks = self.decryption.checks if self.decryption else ()
        return [check.name for check in checks if not check.passed]

    def _report(self) -> report.Report:
        sections = report.encryption_sections(self.h, self.message or b"", self.attempts)
        if self.decryption:
            sections += report.decryption_sections(self.decryption, self.refused_by)
        title = f"{self.params}, step by step: N = {self.params.n}, q = {self.params.q}"
        return report.Report(title, sections, self.ran_in, self.show_secrets)

    def __repr__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()


def _place(overlay: "NtruOverlay | None") -> str:
    if overlay is None:
        return "in software"
    board = f"{'simulated ' * overlay.simulated}{overlay.board}"
    return f"through {overlay.design}, M={overlay.m}, on a {board}"


def _disagreement(what: str, overlay: "NtruOverlay | None") -> NtruError:
    kind = LibraryError if overlay is None else OverlayError
    return kind(f"the {what} {_place(overlay)} differs from what its steps give")


def explain(
    message: bytes,
    keys: KeyPair | PublicKey,
    *,
    overlay: "NtruOverlay | None" = None,
    rng: Rng = os.urandom,
    show_secrets: bool = False,
) -> Explanation:
    """Encrypt `message` as `encrypt` does and, given a key pair, decrypt it. Keep every step."""
    if not isinstance(keys, KeyPair | PublicKey):
        raise ArgumentTypeError(f"keys must be a KeyPair or a PublicKey, not {type(keys).__name__}")
    message, show_secrets = as_bytes(message, "a message"), as_flag(show_secrets, "show_secrets")
    public = keys.public if isinstance(keys, KeyPair) else keys
    salts: list[bytes] = []

    def recording_rng(length: int) -> bytes:
        salts.append(draw_from(rng, length))
        return salts[-1]

    # What cannot be called goes in as it is, for `encrypt` to refuse.
    ciphertext = encrypt(
        message, public, overlay=overlay, rng=recording_rng if callable(rng) else rng
    )
    scheme, h = Scheme.named(public.params), public.coefficients()
    attempts = tuple(values.attempt(scheme, h, message, b) for b in salts)
    *retried, last = attempts
    passed_over = any(attempt.weight.passed for attempt in retried)
    if passed_over or not last.weight.passed or pack(last.c, COEFFICIENT_BITS) != ciphertext:
        raise _disagreement("encryption", overlay)

    if isinstance(keys, KeyPair):
        opened = explain_decryption(ciphertext, keys, overlay=overlay, show_secrets=show_secrets)
        return replace(opened, message=message, attempts=attempts)
    place = _place(overlay)
    return Explanation(public.params, h, message, ciphertext, attempts, None, place, show_secrets)


def explain_decryption(
    ciphertext: bytes,
    keys: KeyPair,
    *,
    overlay: "NtruOverlay | None" = None,
    show_secrets: bool = False,
) -> Explanation:
    """Decrypt as `decrypt` does, and keep every step. A refusal raises only for a wrong length."""
    ciphertext = as_bytes(ciphertext, "a ciphertext")
    show_secrets = as_flag(show_secrets, "show_secrets")
    try:
        message = decrypt(ciphertext, keys, overlay=overlay)
    except DecryptionError:
        if len(ciphertext) != keys.params.ciphertext_bytes:
            raise
        message = None
    h, t = keys.public.coefficients(), keys.private.coefficients()
    opening = values.opening(Scheme.named(keys.params), h, t, ciphertext)
    accepted = all(check.passed for check in opening.checks)
    if message != (opening.candidate if accepted else None):
        raise _disagreement("decryption", overlay)
    place = _place(overlay)
    return Explanation(keys.params, h, message, ciphertext, (), opening, place, show_secrets)
