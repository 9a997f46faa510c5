"""Turns the status that a C call ends in into an error."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from ..errors import (
    ArgumentError,
    LibraryError,
    NtruError,
    OverlayError,
    OverlayReplacedError,
    OverlayTimeoutError,
)
from ..hardware.registers import ERROR_FIELDS
from ..hardware.trailer import Refusal
from . import lib
from .caller import raise_held

REPLACED = "this overlay has been replaced by another; call its download() to load it again"

Errors = Mapping[int, tuple[type[NtruError], str]]

_ERRORS: Errors = {
    lib.STATUS_REJECTED: (ArgumentError, "the input failed the scheme's checks"),
    lib.STATUS_NO_RANDOMNESS: (NtruError, "the kernel gave no random bytes"),
    lib.STATUS_TOO_MANY_ATTEMPTS: (ArgumentError, "no draw was of any use: rng is not random"),
    lib.STATUS_LIBRARY_FAILED: (LibraryError, "a library failed on sound input"),
    lib.STATUS_TIMEOUT: (OverlayTimeoutError, "the fabric did not answer in time"),
    lib.STATUS_WRONG_RESULT: (OverlayError, "the fabric gave a wrong result, which was discarded"),
    lib.STATUS_REPLACED: (OverlayReplacedError, REPLACED),
    lib.STATUS_TOO_LARGE: (ArgumentError, "a packet or a parameter does not fit this design"),
    lib.STATUS_FABRIC_FAULT: (OverlayError, "the fabric reported a fault"),
    lib.STATUS_REENTERED: (
        OverlayError,
        "an overlay cannot be used from inside one of its own calls",
    ),
    lib.STATUS_NO_LOCK: (OverlayError, "the FPGA manager cannot be locked against other processes"),
    lib.STATUS_CLOSED: (OverlayError, "this overlay is closed"),
}
_NOT_RESET = ", and could not be reset either (download() loads it again)"


@dataclass(frozen=True)
class Statuses:
    """How a family words its errors, where it has more to say than the platform."""

    errors: Errors = field(default_factory=dict)
    refusals: Sequence[IntEnum] = ()  # its engines' own codes in a trailer

    def _causes(self, fault: Any) -> str:
        causes = [each.description for each in ERROR_FIELDS if fault.errors >> each.offset & 1]
        if fault.refusal:
            names = {int(refusal): refusal.name for refusal in (*Refusal, *self.refusals)}
            causes.append(names.get(fault.refusal, f"refusal {fault.refusal}"))
        return "; ".join(causes)

    def raise_for(self, status: int, fabric: Any = None) -> None:
        """Raise what `status` stands for, or what a callback raised during the call."""
        if status == lib.STATUS_OK:
            return
        raise_held()
        if status == lib.STATUS_INTERRUPTED:
            raise SystemExit  # the process is exiting, and this ends a daemon thread in silence
        if status == lib.STATUS_NO_MEMORY:
            raise MemoryError
        kind, text = self.errors.get(status) or _ERRORS[status]
        if status in (lib.STATUS_TIMEOUT, lib.STATUS_FABRIC_FAULT):
            text += ", and was reset" if fabric.last_fault.was_reset else _NOT_RESET
        if status == lib.STATUS_FABRIC_FAULT:
            text += f": {self._causes(fabric.last_fault)}"
        raise kind(text)
