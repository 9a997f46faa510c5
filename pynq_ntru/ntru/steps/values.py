"""Every value on the way through one encryption attempt, and through one decryption."""

from dataclasses import dataclass

import numpy as np

from ..packets import Q
from ..ring import Coefficients, cyclic_product
from . import sves
from .sves import COEFFICIENT_BITS, Scheme


@dataclass(frozen=True, repr=False)
class Check:
    """One test that a value must pass."""

    name: str
    passed: bool
    rule: str
    found: str

    def __repr__(self) -> str:
        return f"<Check {self.name}>"


@dataclass(frozen=True, repr=False, eq=False)
class Attempt:
    """Encryption under one random value b."""

    b: bytes
    block: bytes  # b, the message's length, the message, and zeros
    m: Coefficients
    seed: bytes
    r: Coefficients
    rh: Coefficients
    mask: Coefficients
    masked: Coefficients  # m'
    weight: Check
    c: Coefficients  # sent only if the weight check passed

    def __repr__(self) -> str:
        return "<Attempt>"


@dataclass(frozen=True, repr=False, eq=False)
class Opening:
    """Decryption, which goes to its end whichever checks fail."""

    c: Coefficients
    t: Coefficients
    fc: Coefficients  # centred
    masked: Coefficients
    rh: Coefficients  # c - m'
    mask: Coefficients
    m: Coefficients
    block: bytes
    b: bytes
    candidate: bytes  # the message, if every check passes
    r: Coefficients
    rh_again: Coefficients  # from that r
    checks: tuple[Check, ...]

    def __repr__(self) -> str:
        return "<Opening>"


def _weight_check(scheme: Scheme, masked: Coefficients) -> Check:
    rule = f"0, 1 and 2 each occur at least {scheme.min_trits} times in m'"
    found = "they occur {}, {} and {} times".format(*np.bincount(masked, minlength=3))
    return Check("weight", scheme.is_balanced(masked), rule, found)


def _none_check(name: str, rule: str, offenders: int, what: str) -> Check:
    return Check(name, not offenders, rule, f"{what}: {offenders}")


def attempt(scheme: Scheme, h: Coefficients, message: bytes, b: bytes) -> Attempt:
    """Encrypt `message` under the public polynomial `h`."""
    block = sves.padded(message, b) + bytes(scheme.max_message - len(message))
    m = sves.to_trits(block, scheme.n)
    seed = scheme.seed(h, message, b)
    r = scheme.draw_r(seed)
    rh = cyclic_product(h, r)
    mask = scheme.make_mask(rh)
    masked = (m + mask) % 3
    c = (rh + masked) % Q
    return Attempt(b, block, m, seed, r, rh, mask, masked, _weight_check(scheme, masked), c)


def opening(scheme: Scheme, h: Coefficients, t: Coefficients, ciphertext: bytes) -> Opening:
    """Decrypt with the private polynomial `t`."""
    c = sves.unpack(ciphertext, COEFFICIENT_BITS, scheme.n)
    fc = sves.centred(c + 3 * cyclic_product(c, t))
    masked = fc % 3
    rh = (c - masked) % Q
    mask = scheme.make_mask(rh)
    m = (masked - mask) % 3
    pairs = sves.trit_pairs(m)
    block = sves.pack(pairs, 3)
    b, length, rest = (
        block[: scheme.salt_bytes],
        block[scheme.salt_bytes],
        block[scheme.salt_bytes + 1 :],
    )
    candidate = rest[: min(length, scheme.max_message)]
    r = scheme.draw_r(scheme.seed(h, candidate, b))
    rh_again = cyclic_product(h, r)

    unused = int.from_bytes(ciphertext, "little") >> COEFFICIENT_BITS * scheme.n
    padding = sum(map(bool, rest[length:]))
    checks = (
        _none_check("unused bits", "the bits after c are 0", unused.bit_count(), "bits set"),
        _weight_check(scheme, masked),
        _none_check("pairs", "no pair of trits in m is 2, 2", sum(pairs == 8), "such pairs"),
        Check(
            "length",
            length <= scheme.max_message,
            f"the block's length byte is at most {scheme.max_message}",
            f"it is {length}",
        ),
        _none_check("padding", "only zeros follow the message", padding, "other bytes"),
        Check("last trit", not m[-1], "m's last trit, which has no pair, is 0", f"it is {m[-1]}"),
        _none_check(
            "re-encryption",
            "the r drawn again gives the same r*h",
            sum(rh_again != rh),
            "coefficients that differ",
        ),
    )
    return Opening(c, t, fc, masked, rh, mask, m, block, b, candidate, r, rh_again, checks)
