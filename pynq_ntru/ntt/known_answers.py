"""Checks of the fabric against the definitions in `ring`, on fixed pseudo-random polynomials."""

import hashlib

import numpy as np

from ..drivers.ip import PacketDriver
from ..errors import OverlayError
from .computations import FORWARD, INVERSE, POINTWISE, PRODUCT
from .packets import SIZES, Operation
from .requests import instruction, load, request, sealed
from .ring import Coefficients, Ring


def _polynomial(ring: Ring, name: str) -> Coefficients:
    stream = hashlib.shake_128(f"{name} {ring.n} {ring.q}".encode()).digest(2 * ring.n)
    return np.frombuffer(stream, "<u2").astype(np.int64) % ring.q


def _packed(values: Coefficients, bits: int) -> bytes:
    fields = (values[:, None] >> np.arange(bits) & 1).astype(np.uint8)
    return np.packbits(fields, bitorder="little").tobytes()


def check_product(driver: PacketDriver, ring: Ring) -> None:
    """One product, which takes both transforms."""
    PRODUCT.run(driver.fabric, ring, [_polynomial(ring, name) for name in "ab"], verify=True)


def _check_methods(driver: PacketDriver, ring: Ring) -> None:
    a, b = (_polynomial(ring, name) for name in "ab")
    for computation, operands in (FORWARD, [a]), (INVERSE, [b]), (POINTWISE, [a, b]):
        computation.run(driver.fabric, ring, operands, verify=True)
    check_product(driver, ring)


def _check_other_instructions(driver: PacketDriver, ring: Ring) -> None:
    n, q = ring.n, ring.q
    a, b = (_polynomial(ring, name) for name in "ab")
    last = SIZES["PLACES"] // n - 1 - (q == 3329)
    total = (ring.pointwise_product(a, b) + a + b) % q
    program = [
        *load(0, a + b % (2**16 // q) * q),  # for the engine to reduce
        *load(last, b),
        instruction(Operation.SUBTRACT, 1, 0, last),
        instruction(Operation.PACK, a=1, b=q.bit_length()),
        instruction(Operation.ADD, 2, 0, last),
        instruction(Operation.MULTIPLY_ADD, 2, 0, last, 2),
    ]
    expected = _packed((a - b) % q, q.bit_length())
    for bits in 1, 4, 11:
        program.append(instruction(Operation.COMPRESS, 3, 2, bits))
        expected += _packed(((total << bits) + q // 2) // q, bits)
    words = sealed(np.frombuffer(expected, "<u8").tolist())
    if driver.exchange(request(n, q, program), len(words), 20 * n).tolist() != words:
        raise OverlayError(f"a sum, or its packing, is wrong for n = {n} and q = {q}")


def check_ring(driver: PacketDriver, ring: Ring) -> None:
    """Every instruction, in one of the engine's own rings."""
    _check_other_instructions(driver, ring)
    _check_methods(driver, ring)
