"""The `rsa` design's modelled times on a Pynq-Z2, beside software's and the thesis's."""

import pandas as pd

from ..hardware.boards import PYNQ_Z2
from .model import COSTS
from .schemes import counted_call, counted_calls

# Table 11 of the thesis: whole exponentiations, in cycles of its 100 MHz clock.
THESIS_MHZ = 100
THESIS_CYCLES = {
    "l2r": {512: 162_346, 1024: 639_504, 1536: 1_706_589, 2048: 3_652_243},
    "r2l": {512: 163_360, 1024: 640_470, 1536: 1_708_994, 2048: 3_656_366},
    "sliding": {512: 167_072, 1024: 625_609, 1536: 1_653_603, 2048: 3_507_324},
}


def _software_ms(bits: int, operation: str) -> float:
    """All at C's rate: even Python's `pow` spends its time in a tight loop, not in bytecodes."""
    counts = counted_call(f"RSA-{bits}", operation).counts
    per_ms = COSTS[PYNQ_Z2].instructions_per_cycle * PYNQ_Z2.cpu_mhz * 1000
    return (counts.instructions + counts.python_instructions) / per_ms


def _row(bits: int, operation: str, clock_mhz: float, rivals: dict[str, str]) -> dict[str, float]:
    call = counted_call(f"RSA-{bits}", operation, "rsa")
    software = {name: _software_ms(bits, counted_as) for name, counted_as in rivals.items()}
    whole_ms = call.microseconds(clock_mhz) / 1000
    return {
        "cycles": call.cycles,
        "fabric_ms": call.cycles / clock_mhz / 1000,
        "call_ms": whole_ms,
        **{f"{name}_ms": ms for name, ms in software.items()},
        "acceleration": min(software.values()) / whole_ms,
    }


def _table(operation: str, clock_mhz: float, rivals: dict[str, str]) -> pd.DataFrame:
    names = (name for name, *rest in counted_calls() if rest == [operation, "rsa"])
    sizes = [int(name.removeprefix("RSA-")) for name in names]
    rows = [_row(bits, operation, clock_mhz, rivals) for bits in sizes]
    return pd.DataFrame(rows, pd.Index(sizes, name="bits"))


def powers(clock_mhz: float) -> pd.DataFrame:
    """`RsaOverlay.pow` by its fixed window. The acceleration is over the fastest software."""
    rivals = {"gmp": "pow by GMP", "openssl": "pow by OpenSSL", "python": "pow"}
    return _table("pow", clock_mhz, rivals)


def signatures(clock_mhz: float) -> pd.DataFrame:
    """`rsa.sign` with the overlay, and without it."""
    return _table("sign", clock_mhz, {"openssl": "sign"})
