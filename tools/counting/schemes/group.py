"""Calls that are counted together, and go stale together."""

import pkgutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module

from pynq_ntru import kem
from pynq_ntru.hardware.designs import find_design, verilog_sources
from pynq_ntru.study.scheme_calls import Calls, kem_calls

from ...arm_sysroot import NATIVE
from ..sources import current_digest
from . import groups

# A set, an operation, and the call as a function of `overlay`. On the same random bytes, an overlay
# must give what software gives.
Case = tuple[str, str, Callable[..., object]]


@dataclass(frozen=True)
class Group:
    """Each case is counted in software, and through each overlay."""

    cases: Callable[[], Iterable[Case]]
    overlays: Sequence[tuple[str, str, int]]  # the class, at the top of the package; design; M
    folders: Sequence[str]  # of the C that the calls run, besides the platform's
    stages: Mapping[str, Sequence[str]]  # the functions at which each begins; none may be inlined

    def digest(self, functions: Iterable[str]) -> str:
        """Of all that the counts and the cycles depend on."""
        c_files = [path for folder in self.folders for path in (NATIVE / folder).glob("*.[ch]")]
        modules = [find_design(design).module for _, design, _ in self.overlays]
        return current_digest("core", functions, [*c_files, *verilog_sources(*modules)])


def group_names() -> list[str]:
    """Those of the modules in groups/."""
    return [module.name for module in pkgutil.iter_modules(groups.__path__)]


def find_group(name: str) -> Group:
    """The GROUP of one."""
    group: Group = import_module(f"{groups.__name__}.{name}").GROUP
    return group


def cases_of(calls: Callable[[str], Calls], sets: Iterable[str]) -> Iterator[Case]:
    """Each operation of each set."""
    for name in sets:
        yield from ((name, operation, call) for operation, call in calls(name).items())


def kem_cases(design: str) -> Iterator[Case]:
    """Those of the sets that `design` serves."""
    served = (name for name, params in kem.PARAMETER_SETS.items() if design in params.designs)
    return cases_of(kem_calls, served)
