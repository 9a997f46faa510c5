"""A single multiplication on the fabric."""

import numpy as np

from .._native import ffi, lib
from ..libntru.batches import Engine
from ..libntru.caller import Caller, raise_for
from ..ring import Coefficients, cyclic_product, signed_indices


def multiply(engine: Engine, big: Coefficients, ternary: Coefficients) -> Coefficients:
    """The product of two operands that have been through `as_operands`."""
    terms = signed_indices(ternary)
    operand, product = big.astype(np.uint16), np.empty(len(big), np.uint16)
    caller = Caller()
    status = lib.batch_multiply(
        engine.fabric,
        caller.native,
        ffi.from_buffer("uint16_t[]", operand),
        len(big),
        ffi.from_buffer("uint16_t[]", terms),
        len(terms),
        ffi.from_buffer("uint16_t[]", product),
    )
    raise_for(status, engine.fabric)
    if engine.verify and not np.array_equal(product, cyclic_product(big, ternary)):
        raise_for(lib.STATUS_WRONG_RESULT)
    return product.astype(np.int64)
