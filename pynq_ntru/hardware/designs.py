"""The overlay designs, and the Verilog files that each is made of."""

import hashlib
import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ..arguments import as_integer, look_up
from ..errors import BuildError
from ..paths import HDL

# An operand and its wrapped-around copy of M - 1 coefficients share 2,048 memory places.
MAX_UNITS = 512

_INCLUDE = re.compile(r'^( *)`include "(\w+\.vh)".*\n', re.MULTILINE)
_INSTANCE = re.compile(r"^\s*(\w+)\s+(?:#|\w+\s*)\(", re.MULTILINE)


@dataclass(frozen=True)
class Design:
    """One way to put the multiplier on the processor's buses."""

    name: str
    code: int  # read back from the VERSION register
    has_dma: bool
    default_m: int
    summary: str
    wipe_cycles: int  # its shell's WIPE_CYCLES: a power of two, twice its deepest memory or more

    @property
    def module(self) -> str:
        """The Verilog module, with a parameter M and AXI ports."""
        return f"ntru_{self.name}"

    @property
    def vlnv(self) -> str:
        """The IP name that pynq binds a driver to."""
        return f"pynq-ntru:ip:{self.module}:1.0"

    def units(self, m: int | None) -> int:
        """Check a number of units, or give the default."""
        return self.default_m if m is None else as_integer(m, "m", 1, MAX_UNITS)

    def stem(self, m: int) -> str:
        """The file name, without suffix, of this design with `m` units."""
        return f"{self.name}-m{m}"


DESIGNS = {
    design.name: design
    for design in (
        Design("lite", 1, False, 8, "the multiplier behind AXI4-Lite registers", 4096),
        Design("stream", 2, True, 8, "the multiplier behind a DMA engine", 4096),
        Design("sves", 3, True, 128, "all of encryption and decryption behind a DMA engine", 4096),
    )
}


def find_design(name: str) -> Design:
    """Look a design up by name."""
    return look_up(DESIGNS, name, "design")


def _find_verilog(name: str) -> Path:
    """The one file of this name: modules share a namespace, and a build has one folder."""
    found = sorted(HDL.rglob(name))
    if not found:
        raise BuildError(f"there is no {name} in {HDL}")
    if len(found) > 1:
        raise BuildError(f"{' and '.join(map(str, found))} have the same name: rename one")
    return found[0]


def verilog_sources(*modules: str) -> list[Path]:
    """The `.v` and `.vh` files that `modules` need, by name. Each is named for what it holds."""
    known = {path.stem for path in HDL.rglob("*.v")}
    needed: dict[str, Path] = {}
    pending = {f"{module}.v" for module in modules}
    while pending:
        name = pending.pop()
        needed[name] = _find_verilog(name)
        text = needed[name].read_text(encoding="utf-8")
        pending |= {header for _, header in _INCLUDE.findall(text)}
        pending |= {f"{module}.v" for module in _INSTANCE.findall(text) if module in known}
        pending -= needed.keys()
    return [needed[name] for name in sorted(needed)]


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
