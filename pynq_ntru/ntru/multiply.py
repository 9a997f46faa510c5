"""A single multiplication on the fabric."""

from typing import Any

import numpy as np

from ..native import ffi, lib
from ..native.caller import Caller
from .ring import Coefficients, cyclic_product, signed_indices
from .status import raise_for


def multiply(
    fabric: Any, big: Coefficients, ternary: Coefficients, q: int, *, verify: bool
) -> Coefficients:
    """The product mod `q` of two operands that have been through `as_operands`."""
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
    raise_for(status, fabric)
    if verify and not np.array_equal(product, cyclic_product(big, ternary, q)):
        raise_for(lib.STATUS_WRONG_RESULT)
    return product.astype(np.int64)
