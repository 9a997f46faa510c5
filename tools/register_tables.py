"""Rewrites the tables in docs/registers.md from the register map: part of `make headers`."""

from pathlib import Path

from pynq_ntru.hardware.registers import REGISTERS

PAGE = Path(__file__).resolve().parents[1] / "docs" / "registers.md"
_BEGIN, _END = "<!-- tables -->\n", "<!-- end of tables -->\n"
_DESIGNS = {"control": "all", "dma": "all but `lite`", "lite": "`lite`"}


def _tables() -> str:
    lines = ["| Offset | Register | Access | Designs | Meaning |", "|---|---|---|---|---|"]
    lines += [
        f"| 0x{r.offset:02X} | `{r.name}` | {r.access} | {_DESIGNS[r.group]} | {r.description} |"
        for r in REGISTERS
    ]
    lines += ["", "| Field | Bits | Meaning |", "|---|---|---|"]
    for register in REGISTERS:
        for field in register.fields:
            top = field.offset + field.width - 1
            bits = f"{top}:{field.offset}" if field.width > 1 else str(top)
            meaning = field.description[0].upper() + field.description[1:]
            lines.append(f"| `{register.name}.{field.name}` | {bits} | {meaning} |")
    return "\n".join([*lines, ""])


def current_page() -> str:
    """The page as it should be."""
    text = PAGE.read_text(encoding="utf-8")
    return text[: text.index(_BEGIN)] + _BEGIN + _tables() + text[text.index(_END) :]


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
