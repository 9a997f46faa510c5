"""Writes the Verilog and C headers from the tables: `python -m pynq_ntru.hardware.headers`."""

from dataclasses import dataclass
from pathlib import Path

from ..paths import HDL, PACKAGE
from . import packets, registers, sves_packets
from .designs import DESIGNS


@dataclass(frozen=True)
class Constant:
    """A named number. One with a width is sized in Verilog and printed in hexadecimal."""

    name: str
    value: int
    width: int | None = None


def _register_constants() -> list[Constant]:
    constants = [
        Constant("IDENTITY_VALUE", registers.IDENTITY, 32),
        Constant("INTERFACE_VERSION", registers.INTERFACE_VERSION, 16),
        *(Constant(f"DESIGN_{name.upper()}", design.code, 8) for name, design in DESIGNS.items()),
        Constant("DESIGN_AXIS", registers.CODE_AXIS, 8),
        Constant("RESPONSE_WINDOW", registers.RESPONSE_WINDOW, 16),
    ]
    for register in registers.REGISTERS:
        constants.append(Constant(f"REG_{register.name}", register.offset, 16))
        constants += [
            Constant(f"{register.name}_{field.name}_BIT", field.offset) for field in register.fields
        ]
    return [*constants, Constant("ERROR_WIDTH", len(registers.ERROR_FIELDS))]


def _packet_constants() -> list[Constant]:
    return [
        Constant("MIN_N", packets.MIN_N, 16),
        Constant("MAX_N", packets.MAX_N, 16),
        Constant("PACKET_MAGIC", packets.MAGIC, 16),
        *(Constant(f"HEADER_{name}_BIT", bit) for name, bit in packets.HEADER_BITS.items()),
        Constant("INDEX_NEGATIVE_BIT", packets.INDEX_NEGATIVE_BIT),
        *(Constant(f"REFUSAL_{refusal.name}", refusal, 8) for refusal in packets.Refusal),
    ]


def _sves_constants() -> list[Constant]:
    return [
        Constant("SVES_MAGIC", sves_packets.MAGIC, 16),
        *(Constant(f"SVES_{name}_BIT", bit) for name, bit in sves_packets.HEADER_BITS.items()),
        *(Constant(f"SETTING_{name}_BIT", bit) for name, bit in sves_packets.SETTING_BITS.items()),
        *(Constant(f"SVES_{name}", size) for name, size in sves_packets.SIZES.items()),
        *(Constant(f"COMMAND_{command.name}", command, 2) for command in sves_packets.Command),
        *(Constant(f"REFUSAL_{refusal.name}", refusal, 8) for refusal in sves_packets.Refusal),
    ]


def _verilog(constants: list[Constant]) -> list[str]:
    lines = [
        f"localparam integer {c.name} = {c.value};"
        if c.width is None
        else f"localparam [{c.width - 1}:0] {c.name} = {c.width}'h{c.value:x};"
        for c in constants
    ]
    return ["// verilator lint_off UNUSEDPARAM", *lines, "// verilator lint_on UNUSEDPARAM"]


def _c(constants: list[Constant]) -> list[str]:
    values = [(c.name, f"{c.value}" if c.width is None else f"{c.value:#x}u") for c in constants]
    return ["#pragma once", "", *(f"#define {name} {value}" for name, value in values)]


def generated_files() -> dict[Path, str]:
    """The text that each header should have."""
    tables = {
        "registers": _register_constants(),
        "packets": _packet_constants(),
        "sves_packets": _sves_constants(),
    }
    files = {}
    for table, constants in tables.items():
        banner = f"// Generated from pynq_ntru/hardware/{table}.py by `make headers`."
        for path, lines in (
            (HDL / "include" / f"ntru_{table}.vh", _verilog(constants)),
            (PACKAGE / "native" / f"ntru_{table}.h", _c(constants)),
        ):
            files[path] = "\n".join([banner, *lines, ""])
    return files


if __name__ == "__main__":
    for header, text in generated_files().items():
        header.write_text(text, encoding="utf-8")
