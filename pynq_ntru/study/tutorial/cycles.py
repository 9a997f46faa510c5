"""Tables of cycles, from the counter in the RTL."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from ...arguments import as_instance, as_integer
from ...errors import ArgumentError, OverlayError
from ...ntru.designs import STREAM
from ...ntru.overlay import NtruOverlay
from ...ntru.packets import MAX_N, MIN_N, Q
from ...ntru.ring import cyclic_product
from ..plan import as_list
from .tables import narrowed

# Farahmand et al., FPT 2018: cycles of their constant-time design for the whole scheme.
FARAHMAND_CYCLES = {
    ("EES1087EP1", "encrypt"): 1936,
    ("EES1087EP1", "decrypt"): 2268,
    ("EES1499EP1", "encrypt"): 3743,
    ("EES1499EP1", "decrypt"): 4186,
}


def _as_ring(n: object, weights: object) -> tuple[int, list[int]]:
    size = as_integer(n, "n", MIN_N, MAX_N)
    return size, as_list(weights, "weights", lambda each: as_integer(each, "weights", 0, size))


def _cycles(fpga: NtruOverlay, n: int, weight: int) -> int:
    random = np.random.default_rng(weight)
    big = random.integers(0, Q, n)
    ternary = random.permutation([*random.choice([-1, 1], weight), *[0] * (n - weight)])
    if (fpga.multiply(big, ternary) != cyclic_product(big, ternary)).any():
        raise OverlayError(f"the product for N = {n} and weight {weight} differs from numpy's")
    return fpga.last_cycles


def count_cycles(fpga: NtruOverlay, n: int, weights: int | Iterable[int]) -> pd.DataFrame:
    """A product for each weight, checked against numpy: its steps, and the cycles that it took."""
    m, (n, checked) = as_instance(fpga, "fpga", NtruOverlay).m, _as_ring(n, weights)
    rows = [(n, m, weight, -(-n // m) * weight, _cycles(fpga, n, weight)) for weight in checked]
    table = pd.DataFrame(rows, columns=["N", "M", "weight", "steps", "cycles"])
    return table.assign(**{"other cycles": table["cycles"] - table["steps"]})


def rotator_cycles(rings: Mapping[int, Iterable[int]], m: int | Iterable[int]) -> pd.DataFrame:
    """Cycles on a simulated `stream`, a column for each M. `rings` gives each N its weights."""
    if not as_instance(rings, "rings", Mapping):  # type: ignore[type-abstract]
        raise ArgumentError("rings is empty; give it an N and its weights, as in {401: [226]}")
    checked = [_as_ring(n, weights) for n, weights in rings.items()]
    products = [(n, weight) for n, weights in checked for weight in weights]
    table = pd.DataFrame(products, columns=["N", "weight"])
    for units in as_list(m, "m", STREAM.units):
        with NtruOverlay(STREAM.name, units, 50, simulate=True) as fpga:
            table[f"cycles, M = {units}"] = [_cycles(fpga, *product) for product in products]
    return table


def beside_farahmand(table: pd.DataFrame) -> pd.DataFrame:
    """The table's cycles and LUTs on the two sets that Farahmand et al. built, and their cycles."""
    ours = narrowed(table, "batch", "clock_mhz")
    theirs = [(*point, cycles) for point, cycles in FARAHMAND_CYCLES.items()]
    joined = pd.DataFrame(theirs, columns=["params", "operation", "their cycles"]).merge(ours)
    if joined.empty:
        raise ArgumentError("the table has neither of their sets, EES1087EP1 and EES1499EP1")
    joined = joined.assign(
        **{f"our {name}": joined[name].round().astype("Int64") for name in ("cycles", "luts")}
    )
    shown = ["params", "operation", "design", "m", "our luts", "our cycles", "their cycles"]
    return joined[shown]
