"""What the fabric computes for a caller, and how the processor can tell that it is right."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..native import ffi, lib
from ..native.caller import Caller
from ..native.status import Statuses
from .packets import Refusal
from .ring import Coefficients, Ring

STATUSES = Statuses(refusals=tuple(Refusal))


@dataclass(frozen=True)
class Computation:
    """One exchange with the fabric. `expected` is its definition, from the operands."""

    steps: int
    expected: Callable[..., Coefficients]

    def run(
        self, fabric: Any, ring: Ring, operands: Sequence[Coefficients], *, verify: bool
    ) -> Coefficients:
        """For whoever has the turn."""
        a, b = (ffi.from_buffer("uint16_t[]", operands[i].astype(np.uint16)) for i in (0, -1))
        narrow, caller = np.empty(ring.n, np.uint16), Caller()
        output = ffi.from_buffer("uint16_t[]", narrow)
        status = lib.ntt_compute(fabric, caller.native, self.steps, ring.n, ring.q, a, b, output)
        STATUSES.raise_for(status, fabric)
        result = narrow.astype(np.int64)
        if verify and not np.array_equal(result, self.expected(ring, *operands)):
            STATUSES.raise_for(lib.STATUS_WRONG_RESULT)
        return result


FORWARD = Computation(lib.NTT_STEP_FORWARD, Ring.transform)
INVERSE = Computation(lib.NTT_STEP_INVERSE, Ring.inverse_transform)
POINTWISE = Computation(lib.NTT_STEP_MULTIPLY, Ring.pointwise_product)
PRODUCT = Computation(FORWARD.steps | POINTWISE.steps | INVERSE.steps, Ring.product)
