"""A single multiplication on the fabric."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..errors import OverlayError
from ..native import ffi, lib
from ..native.caller import Caller
from .ring import Coefficients, cyclic_product, signed_indices
from .status import raise_for

_HOW_TO_RECORD = (
    "To record a waveform, give the same operands, m, q and design to "
    "pynq_ntru.ntru.waveform.record_multiplication, and save() its result"
)


def first_difference(expected: ArrayLike, got: ArrayLike, place: str, whole: str) -> str:
    """Such as "byte 3 of it should be 7, and is 6". Never for a user's key or message."""
    right, found = np.asarray(expected), np.asarray(got)
    wrong = np.flatnonzero(right != found)
    if not wrong.size:
        return ""
    return (
        f"{place} {wrong[0]} of {whole} should be {right[wrong[0]]}, and is {found[wrong[0]]}; "
        f"{wrong.size} of its {right.size} are wrong"
    )


def mistake_in(product: Coefficients, big: Coefficients, ternary: Coefficients, q: int) -> str:
    """Where the fabric's product first differs from numpy's. Empty if it does not."""
    text = first_difference(cyclic_product(big, ternary, q), product, "coefficient", "the product")
    return text + ", unless no product came at all" * bool(text and not product.any())


def attempt(
    fabric: Any, big: Coefficients, ternary: Coefficients, q: int
) -> tuple[int, Coefficients]:
    """C's status, and whatever the fabric gave, for operands from `as_operands`."""
    terms = signed_indices(ternary)
    operand, product = big.astype(np.uint16), np.empty(len(big), np.uint16)
    caller = Caller()
    status = lib.ntru_multiply(
        fabric,
        caller.native,
        q.bit_length() - 1,
        ffi.from_buffer("uint16_t[]", operand),
        len(big),
        ffi.from_buffer("uint16_t[]", terms),
        len(terms),
        ffi.from_buffer("uint16_t[]", product),
    )
    return status, product.astype(np.int64)


def multiply(
    fabric: Any,
    big: Coefficients,
    ternary: Coefficients,
    q: int,
    *,
    verify: bool,
    advice: str = _HOW_TO_RECORD,
) -> Coefficients:
    """The product mod `q`. The error for a wrong one names its first wrong coefficient."""
    status, product = attempt(fabric, big, ternary, q)
    suspect = status == lib.STATUS_WRONG_RESULT or (verify and status == lib.STATUS_OK)
    mistake = mistake_in(product, big, ternary, q) if suspect else ""
    raise_for(lib.STATUS_OK if mistake else status, fabric)
    if mistake:
        raise OverlayError(f"the fabric gave a wrong result: {mistake}. {advice}")
    return product
