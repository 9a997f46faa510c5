"""An emulated Cortex-A9 or A53 that loads shared libraries and calls their functions."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import unicorn
from elftools.elf.elffile import ELFFile
from unicorn import arm64_const as arm64
from unicorn import arm_const as arm

CODE_BYTES = 0x100_0000  # the libraries lie below this, with the heap and the stack above
_STOP, _SERVICES, _ZEROS, _FIRST_LIBRARY = 0x1000, 0x2000, 0x3000, 0x1_0000
_STACK_TOP = 2 * CODE_BYTES
_HWCAP_VFP_NEON = 1 << 6 | 1 << 12
_IT_STATE = 0x0600_FC00

Service = Callable[..., int]


@dataclass(frozen=True)
class Processor:
    """What differs between the two architectures."""

    arch: int
    model: int
    arguments: tuple[int, ...]
    stack: int
    link: int
    return_instruction: bytes


PROCESSORS = {
    "armhf": Processor(
        unicorn.UC_ARCH_ARM,
        arm.UC_CPU_ARM_CORTEX_A9,
        (arm.UC_ARM_REG_R0, arm.UC_ARM_REG_R1, arm.UC_ARM_REG_R2, arm.UC_ARM_REG_R3),
        arm.UC_ARM_REG_SP,
        arm.UC_ARM_REG_LR,
        bytes.fromhex("1eff2fe1"),
    ),
    "arm64": Processor(
        unicorn.UC_ARCH_ARM64,
        arm64.UC_CPU_ARM64_A53,
        (
            arm64.UC_ARM64_REG_X0,
            arm64.UC_ARM64_REG_X1,
            arm64.UC_ARM64_REG_X2,
            arm64.UC_ARM64_REG_X3,
        ),
        arm64.UC_ARM64_REG_SP,
        arm64.UC_ARM64_REG_LR,
        bytes.fromhex("c0035fd6"),
    ),
}

# Relocation types, on armhf and on arm64.
_RELATIVE, _INDIRECT = (23, 1027), (160, 1032)
_ABSOLUTE, _SLOT = (2, 257), (21, 22, 1025, 1026)


class Machine:
    """There is no kernel: `services` stand in for the C functions that would need one."""

    def __init__(self, arch: str, services: Mapping[str, Service]) -> None:
        self.processor = PROCESSORS[arch]
        self.engine: Any = unicorn.Uc(self.processor.arch, unicorn.UC_MODE_ARM)
        self.engine.ctl_set_cpu_model(self.processor.model)
        self.engine.mem_map(_STOP, _STACK_TOP - _STOP)
        if arch == "armhf":  # switch NEON on
            self.engine.reg_write(arm.UC_ARM_REG_C1_C0_2, 0xF << 20)
            self.engine.reg_write(arm.UC_ARM_REG_FPEXC, 1 << 30)

        self._next_library, self._next_free = _FIRST_LIBRARY, CODE_BYTES
        self._services = list(services.values())
        self.symbols = {name: _SERVICES + 4 * number for number, name in enumerate(services)}
        self._chosen_at_run_time: set[str] = set()
        self.engine.mem_write(_SERVICES, self.processor.return_instruction * len(services))
        self.engine.hook_add(unicorn.UC_HOOK_CODE, self._serve, begin=_SERVICES, end=_ZEROS - 1)

    def _serve(self, engine: Any, address: int, _size: int, _context: object) -> None:
        arguments = [engine.reg_read(register) for register in self.processor.arguments]
        result = self._services[(address - _SERVICES) // 4](*arguments)
        engine.reg_write(self.processor.arguments[0], result)

    def end_memory_hook(self) -> None:
        """For a memory hook unicorn saves Thumb's IT state, and would apply it to later code."""
        if self.processor.arch == unicorn.UC_ARCH_ARM:
            status = self.engine.reg_read(arm.UC_ARM_REG_CPSR)
            if status & _IT_STATE:
                self.engine.reg_write(arm.UC_ARM_REG_CPSR, status & ~_IT_STATE)

    def store(self, data: bytes) -> int:
        """Put bytes on the heap, and return their address."""
        address = self._next_free
        self._next_free += (len(data) + 64) // 64 * 64
        self.engine.mem_write(address, data)
        return address

    def read(self, address: int, length: int) -> bytes:
        """Bytes of memory."""
        return bytes(self.engine.mem_read(address, length))

    def call(self, function: str | int, *arguments: int) -> int:
        """Run a function of up to four arguments."""
        for register, value in zip(self.processor.arguments, arguments, strict=False):
            self.engine.reg_write(register, value)
        self.engine.reg_write(self.processor.stack, _STACK_TOP)
        self.engine.reg_write(self.processor.link, _STOP)
        self.engine.emu_start(
            self.symbols[function] if isinstance(function, str) else function, _STOP
        )
        return int(self.engine.reg_read(self.processor.arguments[0]))

    def load(self, path: Path) -> None:
        """Load a library, and link it to those before it."""
        base = self._next_library
        with path.open("rb") as file:
            elf: Any = ELFFile(file)
            for segment in elf.iter_segments("PT_LOAD"):
                self.engine.mem_write(base + segment["p_vaddr"], segment.data())
                self._next_library = (base + segment["p_vaddr"] + segment["p_memsz"] | 0xFFFF) + 1
            table = elf.get_section_by_name(".symtab") or elf.get_section_by_name(".dynsym")
            for symbol in table.iter_symbols():
                if symbol["st_shndx"] != "SHN_UNDEF" and symbol.name not in self.symbols:
                    self.symbols[symbol.name] = base + symbol["st_value"]
                    if symbol["st_info"]["type"] == "STT_LOOS":  # GNU's indirect function
                        self._chosen_at_run_time.add(symbol.name)
            # Choosing a function runs code, which needs the other relocations done.
            for place, value, indirect in sorted(self._relocations(elf, base), key=lambda r: r[2]):
                target = self.call(value, _HWCAP_VFP_NEON, _ZEROS) if indirect else value
                self.engine.mem_write(place, target.to_bytes(elf.elfclass // 8, "little"))

    def _relocations(self, elf: Any, base: int) -> Iterator[tuple[int, int, bool]]:
        names = [symbol.name for symbol in elf.get_section_by_name(".dynsym").iter_symbols()]
        for section in elf.iter_sections("SHT_RELA" if elf.elfclass == 64 else "SHT_REL"):
            for entry in section.iter_relocations():
                place, kind = base + entry["r_offset"], entry["r_info_type"]
                if entry.is_RELA():
                    addend = entry["r_addend"]
                else:
                    addend = 0 if kind in _SLOT else int.from_bytes(self.read(place, 4), "little")
                if kind in _RELATIVE + _INDIRECT:
                    yield place, base + addend, kind in _INDIRECT
                elif kind in _ABSOLUTE + _SLOT:
                    name = names[entry["r_info_sym"]]
                    address = self.symbols.get(name, _ZEROS)  # the dynamic linker's own data
                    yield place, address + addend, name in self._chosen_at_run_time
