"""Every family's designs, and the Verilog files that each is made of."""

import hashlib
import os
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import TypeVar, cast

from ..arguments import as_integer, look_up
from ..errors import ArgumentError, BuildError
from ..families import FAMILIES, family_module
from ..paths import HDL, cache_dir
from .descriptions import (
    COMPILER,
    HOW_TO_INSTALL,
    Description,
    compile_description,
    missing_compiler,
)

D = TypeVar("D", bound="Design")

_MAX_ENTRIES = 20_000
_INCLUDE = re.compile(r'^([ \t]*)`include\s*"(\w+\.vh)".*\n', re.MULTILINE)
_INSTANCE = re.compile(r"^\s*(\w+)\s+(?:#|\w+\s*)\(", re.MULTILINE)


def vlnv_of(module: str) -> str:
    """A module's name as IP: vendor, library, name and version."""
    return f"pynq-ntru:ip:{module}:1.0"


@dataclass(frozen=True, kw_only=True)
class Design:
    """An engine in a shell: all that the platform knows of it."""

    name: str
    family: str  # the folder that holds its driver
    summary: str
    module: str  # in Verilog, with a parameter M and a shell's ports
    code: int  # its shell's DESIGN, read back from the VERSION register
    has_dma: bool = True
    m_range: Sequence[int]  # the values of M that it can be built with, rising
    default_m: int
    buffer_words: int  # for the longest request, and the longest response with its trailer
    cached_words: int = 0  # in each of two more buffers, for responses too long to read uncached
    wipe_cycles: int  # its shell's WIPE_CYCLES
    targets: Mapping[int, float] = field(hash=False)  # up to this m, a build must report these MHz
    shipped: Mapping[int, float] = field(hash=False, default_factory=dict)  # m, and MHz to aim at
    description: Description | None = None  # of a module that is compiled from Python
    variant_of: "Design | None" = None
    changes: Path | None = None  # a variant's folder, whose files take the place of ours

    @property
    def original(self: D) -> D:
        """The design of ours that this one is, or is a variant of."""
        return cast(D, self.variant_of or self)

    @property
    def vlnv(self) -> str:
        """The IP name that pynq binds a driver to."""
        return vlnv_of(self.module)

    def units(self, m: int | None) -> int:
        """Check a number of units, or give the default."""
        if m is None:
            return self.default_m
        units = as_integer(m, "m", self.m_range[0], self.m_range[-1])
        if units not in self.m_range:
            raise ArgumentError(
                f"m must be one of {', '.join(map(str, self.m_range))}, not {units}"
            )
        return units

    def stem(self, m: int) -> str:
        """The file name, without suffix, of this design with `m` units."""
        return f"{self.name}-m{m}"

    def target_mhz(self, m: int) -> float:
        """The clock that a build must report, unless the user asks for another."""
        return self.targets[min(limit for limit in self.targets if m <= limit)]


def by_name(designs: Iterable[Design]) -> dict[str, Design]:
    """Refuses two designs that a user, pynq or the driver could not tell apart."""
    found: dict[str, Design] = {}
    for design in designs:
        for other, trait in product(found.values(), ("name", "module", "code")):
            if getattr(other, trait) == getattr(design, trait):
                raise BuildError(f"the designs {other.name} and {design.name} share a {trait}")
        found[design.name] = design
    return found


class _Designs(Mapping[str, Design]):
    """Asks the families on first use, since they import this module."""

    @cached_property
    def _all(self) -> dict[str, Design]:
        tables = (family_module(family, "designs").DESIGNS for family in FAMILIES)
        return by_name(design for table in tables for design in table.values())

    def __getitem__(self, name: str) -> Design:
        return self._all[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)


DESIGNS: Mapping[str, Design] = _Designs()


def find_design(name: str) -> Design:
    """Look a design of any family up by name."""
    return look_up(DESIGNS, name, "design")


def shipped_overlays() -> list[tuple[Design, int]]:
    """Each design and M that the package has a bitstream of."""
    designs = sorted(DESIGNS.values(), key=lambda design: design.code)
    return [(design, m) for design in designs for m in design.shipped]


def ip_cores() -> dict[str, tuple[str, str]]:
    """The modules that families offer as Vivado IP: what each is, and its interfaces."""
    tables = (getattr(family_module(family, "designs"), "IP_CORES", {}) for family in FAMILIES)
    return {module: core for table in tables for module, core in table.items()}


def verilog_files(folder: Path) -> list[Path]:
    """The `.v` and `.vh` files below a folder, but for hidden ones such as Jupyter's copies."""
    found, entries = [], 0
    for parent, folders, names in os.walk(folder):
        if (entries := entries + len(folders) + len(names)) > _MAX_ENTRIES:
            raise BuildError(f"{folder} holds more than {_MAX_ENTRIES:,} files")
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if re.fullmatch(r"[^.].*\.vh?", name)]
    return sorted(found)


def _find_verilog(name: str, *layers: list[Path]) -> Path:
    """The one file of this name: modules share a namespace, and a build has one folder."""
    for files in layers or [verilog_files(HDL)]:
        found = [path for path in files if path.name == name]
        if len(found) > 1:
            raise BuildError(f"{' and '.join(map(str, found))} have the same name: rename one")
        if found:
            return found[0]
    raise BuildError(f"there is no {name} in {HDL}")


def verilog_sources(*modules: str, changes: Path | None = None, without: str = "") -> list[Path]:
    """The `.v` and `.vh` files that `modules` need, by name. Each is named for what it holds.

    A file in the folder `changes` takes the place of ours. The module `without` is left out.
    """
    if changes is not None and not changes.is_dir():
        raise BuildError(f"there is no folder {changes}")
    layers = [verilog_files(folder) for folder in (changes, HDL) if folder is not None]
    known = {path.stem for files in layers for path in files if path.suffix == ".v"} - {without}
    needed: dict[str, Path] = {}
    pending = {f"{module}.v" for module in modules}
    while pending:
        name = pending.pop()
        needed[name] = _find_verilog(name, *layers)
        try:
            text = needed[name].read_text(encoding="utf-8", errors="replace")
        except OSError as error:
            raise BuildError(f"cannot read {needed[name]}: {error.strerror}") from error
        pending |= {header for _, header in _INCLUDE.findall(text)}
        pending |= {f"{module}.v" for module in _INSTANCE.findall(text) if module in known}
        pending -= needed.keys()
    return [needed[name] for name in sorted(needed)]


def design_sources(design: Design, *tops: str) -> list[Path]:
    """All that was written for a design and for `tops`: Verilog, and any description in Python."""
    if (described := design.description) is None:
        return verilog_sources(design.module, *tops, changes=design.changes)
    modules = design.module, *tops, *described.parts
    verilog = verilog_sources(*modules, changes=design.changes, without=described.module)
    return verilog + described.sources


def why_not_compiled(design: Design) -> str:
    """Empty, unless it has a description and nothing here can compile that."""
    if design.description is None or not (cause := missing_compiler()):
        return ""
    return f"{design.name} is compiled from Python, and {cause}. {HOW_TO_INSTALL}"


def compiled_verilog(design: Design, m: int) -> list[Path]:
    """What tools need beside `design_sources`: its description, if any, compiled for `m`."""
    if (described := design.description) is None:
        return []
    if problem := why_not_compiled(design):
        raise BuildError(problem)
    sources = sources_digest(design_sources(design.original))
    folder = "-".join([design.original.stem(m), sources[:16], *COMPILER.values()])
    file = cache_dir() / "compiled" / folder / f"{described.module}.v"
    if not file.is_file():
        compile_description(described, m, file)
    return [file]


def design_verilog(design: Design, m: int, *tops: str) -> list[Path]:
    """The `.v` and `.vh` files of a design with `m` units, written or compiled."""
    written = (path for path in design_sources(design, *tops) if path.suffix != ".py")
    return [*written, *compiled_verilog(design, m)]


def with_includes(source: Path) -> str:
    """The text of `source` with its headers written out, for a tool that must see its ports."""
    return _INCLUDE.sub(
        lambda line: textwrap.indent(with_includes(_find_verilog(line[2])), line[1]),
        source.read_text(encoding="utf-8"),
    )


def sources_digest(paths: Iterable[Path]) -> str:
    """SHA-256 over the names and contents of `paths`, whatever their folders and their order."""
    files = sorted((path.name, hashlib.sha256(path.read_bytes()).digest()) for path in paths)
    return hashlib.sha256(
        b"".join(name.encode() + b"\0" + digest for name, digest in files)
    ).hexdigest()
