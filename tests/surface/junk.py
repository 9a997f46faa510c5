"""Values that a caller might pass by mistake."""

import dataclasses
import io
import math
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd

from tests.common import keys_for


class Stranger:
    """Right for no parameter at all."""


class NoPath:
    def __fspath__(self):
        return 7


def _closed(thing):
    with thing:
        return thing


def junk(rng):
    """Made anew for each parameter, since a call may use some up."""
    keys = keys_for("EES401EP1", b"junk")
    plain = [
        *(None, True, 0, -1, 2**64, 10**400, -(10**5000), 2.5, math.nan, math.inf, 1j),
        *(Decimal("NaN"), Fraction(10**400, 3), np.float32("nan"), np.uint64(2**64 - 1)),
        *("", " ", "no", "\0", "\ud800", "x" * 5000, "missing/name", Path(), NoPath()),
        *(b"", b"\xff", rng.randbytes(rng.randrange(5000)), _closed(memoryview(b"gone"))),
        *(np.array([8, 2]), np.array(2.5), np.array([]), np.eye(2), np.array(["a", "b"])),
        *(pd.NA, pd.Series([None, "a"]), pd.DataFrame(), pd.DataFrame({"m": [8]})),
        *(io.StringIO(), _closed(io.BytesIO()), Stranger, len, lambda: None, lambda *_: "text"),
        *(keys, keys.public, keys.private, dataclasses.replace(keys.params, d=np.array([1, 2]))),
    ]
    nested = [(), {}, {"a": 1}, [[1], [2, 3]], iter([None]), range(-(10**30), 0)]
    nested += [rng.choice([list, tuple])(rng.choices(plain, k=rng.randint(1, 3))) for _ in range(8)]
    return [*plain, *nested]
