"""What `kem` and `pke` need of an overlay, known without importing pynq."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from ..arguments import kind_of
from ..errors import ArgumentError, ArgumentTypeError, OverlayError
from . import lib
from .direct import address_of
from .status import Statuses

lib.kem_single_caller.may_continue = lib.python_may_continue

DESIGNS_OF_ENGINE = {
    lib.KEM_ENGINE_TERNARY: ("lite", "stream"),
    lib.KEM_ENGINE_NTT: ("ntt",),
    lib.KEM_ENGINE_MLKEM: ("mlkem",),
}


class KemEngine:
    """Its driver has `kem_link`, a C `struct kem_link`, which `_adopt` hands to `_serve_kems`."""

    _driver: Any
    _kem_address: int
    design: Any
    call: Callable[[], AbstractContextManager[Any]]
    explain_closure: Callable[[], OverlayError]

    def _serve_kems(self, link: Any) -> None:
        self._kem_address = address_of(link)


def designs_of(engines: int) -> tuple[str, ...]:
    """The overlays that have one of these engines."""
    return sum((names for engine, names in DESIGNS_OF_ENGINE.items() if engines & engine), ())


def driver_for(overlay: KemEngine | None, name: str, engines: int) -> AbstractContextManager[Any]:
    """Check that `overlay` serves a set. Entering the result takes the turn at its driver."""
    if overlay is None:
        return nullcontext()
    wanted = f"{name} takes the overlay {' or '.join(designs_of(engines))}"
    if not hasattr(type(overlay), "design"):
        raise ArgumentTypeError(f"{wanted}, not a {kind_of(overlay)}")
    if not (isinstance(overlay, KemEngine) and overlay._driver.kem_link.engine & engines):
        raise ArgumentError(f"{wanted}, not {overlay.design}")
    return overlay.call()


def raise_if_tried(status: object, overlay: KemEngine | None, statuses: Statuses) -> None:
    """After a direct call that gave no bytes, return only if C did not take the arguments."""
    if not isinstance(status, int) or status == lib.STATUS_TOO_LARGE:
        return
    if overlay is not None and status == lib.STATUS_CLOSED:
        raise overlay.explain_closure()
    statuses.raise_for(status, overlay and overlay._driver.fabric)
