"""The overlay designs, and the Verilog files that each is made of."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ..arguments import as_integer, look_up
from ..paths import HDL

# An operand and its wrapped-around copy of M - 1 coefficients share 2,048 memory places.
MAX_UNITS = 512


@dataclass(frozen=True)
class Design:
    """One way to put the multiplier on the processor's buses."""

    name: str
    code: int  # read back from the VERSION register
    has_dma: bool
    default_m: int
    summary: str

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
        Design("lite", 1, False, 8, "the multiplier behind AXI4-Lite registers"),
        Design("stream", 2, True, 8, "the multiplier behind a DMA engine"),
        Design("sves", 3, True, 128, "all of encryption and decryption behind a DMA engine"),
    )
}


def find_design(name: str) -> Design:
    """Look a design up by name."""
    return look_up(DESIGNS, name, "design")


def verilog_sources(*modules: str) -> list[Path]:
    """The `.v` and `.vh` files that `modules` need: each is named for what it holds."""
    files = {path.stem: path for pattern in ("*.v", "*.vh") for path in HDL.rglob(pattern)}
    needed: set[str] = set()
    pending = set(modules)
    while pending:
        name = pending.pop()
        needed.add(name)
        text = files[name].read_text(encoding="utf-8")
        included = re.findall(r'`include "(\w+)\.vh"', text)
        instantiated = re.findall(r"^\s*(\w+)\s+(?:#|\w+\s*)\(", text, re.MULTILINE)
        pending |= (files.keys() & {*included, *instantiated}) - needed
    return sorted(files[name] for name in needed)


def sources_digest(paths: Iterable[Path]) -> str:
    """SHA-256 over the names and contents of `paths`."""
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.name.encode() + b"\0" + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
