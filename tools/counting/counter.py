"""Runs the study's workload on an emulated processor whose fabric is the simulator."""

import ctypes
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

import unicorn

from pynq_ntru.hardware.registers import ADDRESS_SPAN, OFFSETS
from pynq_ntru.native import lib
from pynq_ntru.ntru.overlay import NtruOverlay
from pynq_ntru.study.counts import Counts
from pynq_ntru.study.workload import Workload

from ..arm_sysroot import TRIPLETS, cross_compile, libntru_path, native_files
from .machine import CODE_BYTES, Machine

HERE = Path(__file__).parent
REGISTERS_ADDRESS = 0x4000_0000
STATUS_BUSY = 0b11

# The functions at which a stage begins. Whatever runs under none of them is not counted.
STAGES = {
    "multiplication": ("ntru_mult_tern",),
    "hashing": ("ntru_sha1", "ntru_sha256", "ntru_counter_hash_begin", "ntru_counter_hash_digest"),
    "other": ("ntru_encrypt", "ntru_decrypt", "ntru_batch_encrypt", "ntru_batch_decrypt"),
    "transfer": (
        *("fabric_begin", "fabric_end"),
        *("ntru_multiply_by", "ntru_multiply_by_key", "ntru_sves_encrypt", "ntru_sves_decrypt"),
    ),
}


def build_tally(folder: Path) -> Any:
    """The per-instruction hook, linked to the unicorn that Python uses."""
    home, output = Path(unicorn.__file__).parent, folder / "tally.so"
    sources = [HERE / "tally.c", home / "lib" / "libunicorn.so.2"]
    flags = ["-O2", "-Wall", "-Werror", "-shared", "-fPIC", f"-I{home / 'include'}"]
    subprocess.run(["gcc", *flags, *map(str, sources), "-o", output], check=True)
    return ctypes.CDLL(str(output))


class CountingBoard:
    """The distribution's libc and libntru, and our C, for one architecture."""

    def __init__(self, arch: str, folder: Path, tally: Any) -> None:
        ours = folder / f"{arch}.so"
        sources = [*native_files("ntru"), HERE / "guest.c"]
        cross_compile(arch, sources, ours, ["-shared", "-fPIC", "-fvisibility=hidden"])

        self._events: Counter[str] = Counter()
        self._salt = b""
        self._simulator: Any = None
        self._memory: Any = None
        self._machine = machine = Machine(
            arch,
            {
                "calloc": lambda count, size, *_: machine.store(bytes(count * size)),
                "clock_gettime": lambda *_: 0,
                "dlopen": lambda *_: 1,
                "dlsym": self._dlsym,
                "getrandom": self._getrandom,
            },
        )
        for library in (Path("/usr", TRIPLETS[arch], "lib/libc.so.6"), libntru_path(arch), ours):
            machine.load(library)
        self._start_tally(tally)
        machine.engine.mmio_map(
            REGISTERS_ADDRESS, ADDRESS_SPAN, self._read, None, self._write, None
        )
        if machine.call("libntru_load", 0):
            raise RuntimeError(f"the {arch} libntru did not load")

    def _start_tally(self, tally: Any) -> None:
        machine = self._machine
        self._stage_at = (ctypes.c_uint8 * CODE_BYTES)()
        self._totals = (ctypes.c_uint64 * (1 + len(STAGES)))()
        for number, functions in enumerate(STAGES.values(), start=1):
            for function in functions:
                self._stage_at[machine.symbols[function] & ~1] = number
        size = ctypes.c_uint64(CODE_BYTES)
        link = machine.processor.link
        if tally.tally_attach(machine.engine._uch, link, self._stage_at, size, self._totals):
            raise RuntimeError("unicorn refused the hook")
        machine.engine.ctl_flush_tb()  # code that has run already was translated without it

    def _dlsym(self, _handle: int, name: int, *_: int) -> int:
        text = self._machine.read(name, 64).partition(b"\0")[0].decode()
        return self._machine.symbols.get(text, 0)

    def _getrandom(self, out: int, length: int, *_: int) -> int:
        self._events["system_calls"] += 1
        self._machine.engine.mem_write(out, (self._salt * length)[:length])
        return length

    def _read(self, _engine: Any, offset: int, _size: int, _context: object) -> int:
        value: int = self._simulator.read(offset)
        if offset == OFFSETS["STATUS"]:
            # Waiting is the fabric's time, so the emulated processor is spared it.
            self._events["status_reads"] += 1
            while value & STATUS_BUSY:
                value = self._simulator.read(offset)
        return value

    def _write(self, _engine: Any, offset: int, _size: int, value: int, _context: object) -> None:
        self._simulator.write(offset, value)

    def _note_uncached(self, _engine: Any, access: int, _address: int, size: int, *_: Any) -> None:
        if access == unicorn.UC_MEM_WRITE:
            self._events["uncached_stored_bytes"] += size
        else:
            self._events["uncached_loads"] += 1
        self._machine.end_memory_hook()

    def attach(self, overlay: NtruOverlay) -> None:
        """Take over a loaded overlay's registers and buffers."""
        machine, fabric = self._machine, overlay.ntru.fabric
        self._simulator = overlay.device.fabric
        if self._memory is None:
            self._memory = memory = overlay.device.memory
            start, size = memory.ADDRESS, memory.BYTES
            machine.engine.mem_map_ptr(start, size, unicorn.UC_PROT_ALL, memory.host_address)
            accesses = unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE
            machine.engine.hook_add(accesses, self._note_uncached, begin=start, end=start + size)
            machine.engine.ctl_flush_tb()
        buffers = [
            address or machine.store(bytes(8 * fabric.buffer_words))  # lite's are ordinary memory
            for address in (fabric.request_address, fabric.response_address)
        ]
        machine.call("guest_attach", REGISTERS_ADDRESS, fabric.has_dma, fabric.units, fabric.owner)
        machine.call("guest_give_buffers", *buffers, fabric.buffer_words)

    def import_key(self, work: Workload) -> int:
        """The address of the workload's key pair."""
        machine, keys = self._machine, work.keys
        halves = (machine.store(half.to_bytes()) for half in (keys.public, keys.private))
        return machine.call("ntru_key_import", machine.symbols[keys.params.name], *halves)

    def count(self, engine: int, operation: str, key: int, work: Workload) -> Counts:
        """Make one call, and check its result against the host's libntru."""
        plain = bytes([len(work.message)]) + work.message
        decrypt = operation == "decrypt"
        given = (
            bytes(len(plain)) + work.ciphertext if decrypt else plain + bytes(len(work.ciphertext))
        )
        data = self._machine.store(given)

        self._salt = work.salt
        self._events.clear()
        ctypes.memset(self._totals, 0, ctypes.sizeof(self._totals))
        status = self._machine.call("guest_call", engine, decrypt, key, data)
        if (
            status != lib.STATUS_OK
            or self._machine.read(data, len(given)) != plain + work.ciphertext
        ):
            raise RuntimeError(f"{operation} on {work.keys.params} went wrong (status {status})")
        return Counts(
            **dict(zip(STAGES, self._totals[1:], strict=True)),
            system_calls=self._events["system_calls"],
            status_reads=self._events["status_reads"],
            uncached_loads=self._events["uncached_loads"],
            uncached_stored_bytes=self._events["uncached_stored_bytes"],
        )
