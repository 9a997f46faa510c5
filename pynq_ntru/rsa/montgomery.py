"""Python's integers as the C layer takes them: bytes, in Montgomery form."""

from typing import Any

from ..native import ffi


def _inverse_of_radix(modulus: int, m: int) -> int:
    """2**-m mod `modulus`. Newton's steps, unlike Euclid's, are as many for any secret prime."""
    low, inverse = modulus % (1 << m), 1
    for _ in range((m - 1).bit_length()):  # each doubles the bits that are right
        inverse = inverse * (2 - low * inverse) % (1 << m)
    return (modulus * ((1 << m) - inverse) + 1) >> m


class Operands:
    """The numbers of one call by one odd modulus, on limbs of `m` bits. Leaving zeroes them."""

    def __init__(self, modulus: int, m: int) -> None:
        self._modulus, self._m = modulus, m
        self._limbs = -(-modulus.bit_length() // m) + 1
        self._arrays: list[Any] = []

    def _array(self, value: int, bits: int) -> Any:
        self._arrays.append(ffi.new("uint8_t[]", value.to_bytes(-(-bits // 8), "little")))
        return self._arrays[-1]

    def number(self, value: int = 0) -> Any:
        """As it is, or as room for a result."""
        return self._array(value, self._limbs * self._m)

    def factor(self, value: int) -> Any:
        """In Montgomery form."""
        return self.number((value << (self._limbs + 1) * self._m) % self._modulus)

    def exponent(self, value: int, bits: int) -> dict[str, Any]:
        """A `struct rsa_exponent`."""
        return {"bytes": self._array(value, bits), "bits": bits}

    def modulus(self) -> dict[str, Any]:
        """A `struct rsa_modulus`."""
        inverse = self.number(_inverse_of_radix(self._modulus, self._m))
        return {"limbs": self._limbs, "inverse": inverse, "one": self.factor(1)}

    def result(self, number: Any) -> int:
        """What the fabric left in `number`, reduced."""
        return int.from_bytes(ffi.buffer(number), "little") % self._modulus

    def __enter__(self) -> "Operands":
        return self

    def __exit__(self, *_: object) -> None:
        for array in self._arrays:
            ffi.memmove(array, bytes(len(array)), len(array))
