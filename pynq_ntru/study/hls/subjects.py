"""The two accelerators, and the work that each is measured on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ... import kem, pke
from ...hardware.descriptions import Description
from ...hardware.designs import Design
from ...ntru.designs import STREAM, STREAM_HLS
from ...ntru.overlay import NtruOverlay
from ...ntru.ring import Coefficients, cyclic_product, signed_indices
from ...ntt.designs import NTT, NTT_HLS
from ...ntt.overlay import NttOverlay
from ...ntt.ring import Ring


@dataclass(frozen=True)
class Case:
    """One call of the arithmetic alone."""

    on_overlay: Callable[[Any], Coefficients]
    ported_request: list[int]
    expected: Coefficients  # by numpy, from the definition


@dataclass(frozen=True)
class Subject:
    """An accelerator. `params` and `operation` are the call that its paper speeds up."""

    overlay: type[NtruOverlay] | type[NttOverlay]
    rtl: Design
    block_diagram: Design
    ported: Design
    case: Callable[[int], Case]  # from a seed
    params: str
    operation: str
    prepare_call: Callable[[str], Callable[[Any], object]]
    cases_in_a_call: int


def _product(seed: int) -> Case:
    """As in ntru-pke-443: 116 terms are +1, and 115 are -1."""
    rng, n = np.random.default_rng(seed), 443
    big = rng.integers(2048, size=n)
    ternary = rng.permutation(np.repeat([1, -1, 0], [116, 115, n - 231]))
    terms = signed_indices(ternary).tolist()
    request = [n, len(terms), *big.tolist(), *terms]
    return Case(lambda fpga: fpga.multiply(big, ternary), request, cyclic_product(big, ternary))


def _transform(seed: int) -> Case:
    a = np.random.default_rng(seed).integers(12289, size=1024)
    return Case(lambda fpga: fpga.ntt(a), a.tolist(), Ring(1024, 12289).transform(a))


def _encryption(params: str) -> Callable[[Any], object]:
    key = pke.generate_keypair(params).public
    return lambda fpga: pke.encrypt(b"a message", key, overlay=fpga)


def _encapsulation(params: str) -> Callable[[Any], object]:
    key = kem.generate_keypair(params).public
    return lambda fpga: kem.encapsulate(key, overlay=fpga)


def _ported(rtl: Design) -> Design:
    """No family lists it, so it is never shipped, and only this study loads it."""
    return Design(
        name=f"{rtl.name}-ported",
        family=rtl.family,
        summary=f"the plain loop of {rtl.name}",
        module="ported_design",
        code=12,
        m_range=(1,),
        default_m=1,
        buffer_words=1 << 12,
        wipe_cycles=128,
        targets={1: 25},
        description=Description(
            "ported_engine", (f"{rtl.family}/hls/ported.py",), ("core", "porting")
        ),
    )


SUBJECTS = {
    "multiplier": Subject(
        overlay=NtruOverlay,
        rtl=STREAM,
        block_diagram=STREAM_HLS,
        ported=_ported(STREAM),
        case=_product,
        params="ntru-pke-443",
        operation="encrypt",
        prepare_call=_encryption,
        cases_in_a_call=1,
    ),
    "NTT": Subject(
        overlay=NttOverlay,
        rtl=NTT,
        block_diagram=NTT_HLS,
        ported=_ported(NTT),
        case=_transform,
        params="NewHope1024",
        operation="encapsulate",
        prepare_call=_encapsulation,
        cases_in_a_call=3,  # two forward, and one back
    ),
}
