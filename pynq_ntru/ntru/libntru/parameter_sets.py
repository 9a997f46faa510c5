"""The 12 parameter sets of IEEE 1363.1, as libntru holds them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from numbers import Real
from typing import Any

from ...arguments import look_up
from ...errors import ArgumentError, LibraryError
from ...native import lib
from .library import load_libntru

_NAMES = (
    *("EES401EP1", "EES449EP1", "EES541EP1", "EES613EP1", "EES659EP1", "EES677EP1"),
    *("EES761EP1", "EES887EP1", "EES1087EP1", "EES1087EP2", "EES1171EP1", "EES1499EP1"),
)
_SPELLINGS = {name: name for name in _NAMES}


@dataclass(frozen=True)
class ParameterSet:
    """One NTRUEncrypt parameter set."""

    name: str
    n: int
    q: int
    d: int  # the private and the blinding polynomial have d coefficients of +1, and d of -1
    dg: int  # the same for g, where the public key is 3g / f
    salt_bytes: int  # the length of the random value b
    hash: str  # as hashlib names it
    max_message_bytes: int
    ciphertext_bytes: int

    @property
    def weight(self) -> int:
        """Non-zero coefficients in each ternary operand: 2d."""
        return 2 * self.d

    @property
    def security_bits(self) -> int:
        """The level that IEEE 1363.1 gave the set in 2008."""
        return 8 * self.salt_bytes

    def __str__(self) -> str:
        return self.name


def native_params(params: ParameterSet | str) -> Any:
    """libntru's own record of a set."""
    load_libntru()
    return lib.libntru_params(str(params).encode())


@cache
def _read(name: str) -> ParameterSet:
    native = native_params(name)
    if not native or not lib.ntru_params_fit(native):
        raise LibraryError(f"this libntru's {name} is missing, or is not that of libntru 0.5")
    return ParameterSet(
        name=name,
        n=native.n,
        q=native.q,
        d=native.d,
        dg=native.dg,
        salt_bytes=native.db // 8,
        hash="sha1" if native.digest_bytes == 20 else "sha256",
        max_message_bytes=lib.ntru_max_message_bytes(native),
        ciphertext_bytes=lib.ntru_ciphertext_bytes(native),
    )


def find_params(params: ParameterSet | str) -> ParameterSet:
    """Look a set up by name. A ParameterSet must be as libntru has it, so none can be made up."""
    name = params.name if isinstance(params, ParameterSet) else params
    found = _read(look_up(_SPELLINGS, name, "parameter set"))
    if isinstance(params, ParameterSet) and params is not found:
        for field, value in vars(found).items():
            given = getattr(params, field)
            if field != "name" and not (isinstance(given, Real | str) and given == value):
                raise ArgumentError(
                    f"params is not libntru's {found}, whose {field} is {value}; "
                    "only its own parameter sets can be used"
                )
    return found


class _ParameterSets(Mapping[str, ParameterSet]):
    """Reads each set on first use, so that importing the package needs no libntru."""

    def __getitem__(self, name: str) -> ParameterSet:
        return find_params(name)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and super().__contains__(name)

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES)

    def __len__(self) -> int:
        return len(_NAMES)

    def __repr__(self) -> str:
        return f"<parameter sets {', '.join(self)}>"


PARAMETER_SETS: Mapping[str, ParameterSet] = _ParameterSets()
