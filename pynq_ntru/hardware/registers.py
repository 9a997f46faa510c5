"""The register map. The Verilog and C headers, the `.hwh` and the docs are generated from it."""

from dataclasses import dataclass
from typing import Literal

from .designs import Design

IDENTITY = int.from_bytes(b"NTRU", "big")
INTERFACE_VERSION = 1
ADDRESS_SPAN = 0x1_0000
DMA_ALIGNMENT = 128  # one full burst, so that no burst can cross a 4 KB boundary
RESPONSE_WINDOW = 0x1000  # lite: the last response packet reads back from here
CODE_AXIS = 4  # in VERSION.DESIGN: the stream core without a DMA engine


@dataclass(frozen=True)
class Field:
    """Adjacent bits of a register."""

    name: str
    offset: int
    width: int
    description: str


@dataclass(frozen=True)
class Register:
    """A 32-bit register. `group` says which designs have it."""

    name: str
    offset: int
    access: Literal["read-only", "write-only", "read-write"]
    group: Literal["control", "dma", "lite"]
    description: str
    fields: tuple[Field, ...] = ()


def _flags(**descriptions: str) -> tuple[Field, ...]:
    return tuple(Field(name, bit, 1, text) for bit, (name, text) in enumerate(descriptions.items()))


_VERSION_FIELDS = (
    Field("INTERFACE", 0, 16, "Version of the registers and packets"),
    Field("DESIGN", 16, 8, "The design's code"),
)
_CONTROL_FIELDS = _flags(
    RESET="Abandon the packet, forget the operands, clear ERROR",
    WIPE="Reset, and write zeros over every memory",
    START="Begin a DMA transfer",
)
_STATUS_FIELDS = _flags(
    BUSY="A packet is under way",
    CLEARING="A reset or a wipe is under way",
    ERROR="ERROR is not zero",
)
ERROR_FIELDS = _flags(
    PACKET="a request packet was refused",
    ACCESS="a register write was partial, unmapped or ill-timed",
    OVERRUN="a request word came before the engine was ready",
    SETUP="a DMA buffer is empty or not aligned",
    READ="a DMA read got a bus error",
    WRITE="a DMA write got a bus error",
    OVERFLOW="the response did not fit its buffer",
)

# fmt: off
REGISTERS = (
    Register("IDENTITY", 0x00, "read-only", "control", "The letters NTRU"),
    Register("VERSION", 0x04, "read-only", "control", "Which design this is", _VERSION_FIELDS),
    Register("UNITS", 0x08, "read-only", "control", "M, the number of add/subtract units"),
    Register("CONTROL", 0x0C, "write-only", "control", "Write 1 to act", _CONTROL_FIELDS),
    Register("STATUS", 0x10, "read-only", "control", "Zero when idle and well", _STATUS_FIELDS),
    Register("ERROR", 0x14, "read-only", "control", "Faults since the last reset", ERROR_FIELDS),
    Register("CYCLES", 0x18, "read-only", "control", "Fabric cycles of the last packet"),
    Register("OWNER", 0x1C, "read-write", "control", "The driver's mark; zero after a download"),
    Register("RESPONSE_WORDS", 0x20, "read-only", "control", "64-bit words in the last response"),
    Register("SOURCE", 0x40, "read-write", "dma", "Address of the request, 128-byte aligned"),
    Register("SOURCE_WORDS", 0x44, "read-write", "dma", "Its length in 64-bit words, below 2^20"),
    Register("TARGET", 0x48, "read-write", "dma", "Address for the response, 128-byte aligned"),
    Register("TARGET_WORDS", 0x4C, "read-write", "dma", "Room there in 64-bit words, below 2^20"),
    Register("REQUEST_LOW", 0x60, "write-only", "lite", "Low half of the next request word"),
    Register("REQUEST_HIGH", 0x64, "write-only", "lite", "High half; sends the word"),
    Register("REQUEST_END", 0x68, "write-only", "lite", "High half; sends the packet's last word"),
)
# fmt: on

OFFSETS = {register.name: register.offset for register in REGISTERS}


def registers_of(design: Design) -> list[Register]:
    """The registers that `design` has."""
    groups = ("control", "dma" if design.has_dma else "lite")
    return [register for register in REGISTERS if register.group in groups]


def version_of(design: Design) -> int:
    """What the VERSION register of `design` reads."""
    return design.code << _VERSION_FIELDS[1].offset | INTERFACE_VERSION
