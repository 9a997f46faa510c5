"""Tells the plugin where each stage begins in the emulated process."""

import ctypes
from collections.abc import Mapping, Sequence
from pathlib import Path

from pynq_ntru import _native
from pynq_ntru.native import lib
from pynq_ntru.ntru.libntru.library import SONAME

from . import probe
from .probe import Request

# The functions at which a stage begins. Every function that Python can call begins "other".
STAGES = {
    "multiplication": ("ntru_mult_tern",),
    "hashing": ("ntru_sha1", "ntru_sha256", "ntru_counter_hash_begin", "ntru_counter_hash_digest"),
    "other": ("ntru_encrypt", "ntru_decrypt"),
    "transfer": (
        *("fabric_begin", "fabric_end"),
        *("ntru_multiply_by", "ntru_multiply_by_key", "ntru_sves_encrypt", "ntru_sves_decrypt"),
        *("ntru_array_encrypt", "ntru_array_decrypt"),
    ),
}
_PYTHON = "python_instructions"
_STOPWATCH = "ntru_time_calls"  # what it does between its readings of the clock is marked


def _address(library: ctypes.CDLL, function: str) -> int:
    return ctypes.cast(library[function], ctypes.c_void_p).value or 0


def _mapping_around(address: int) -> tuple[int, int]:
    for line in Path("/proc/self/maps").read_text().splitlines():
        start, end = (int(bound, 16) for bound in line.split()[0].split("-"))
        if start <= address < end:
            return start, end - start
    raise LookupError(hex(address))


def mark_stages(functions: Mapping[str, int], marks: Mapping[str, Sequence[str]] = STAGES) -> None:
    """`functions` are our extension's, which exports none of them."""
    libntru, entry = ctypes.CDLL(SONAME), "PyInit__native"
    base = _address(ctypes.CDLL(_native.__file__), entry) - functions[entry]
    entries = (set(dir(lib)) & set(functions)) - {_STOPWATCH}
    # What makes Python's objects or calls back into it counts as Python's, whoever calls it.
    stages = {name: _PYTHON if name.startswith("python_") else "other" for name in entries}
    stages |= {name: stage for stage, names in marks.items() for name in names}
    for name, stage in stages.items():
        address = base + functions[name] if name in functions else _address(libntru, name)
        probe.ask(Request.MARK, address, extra=probe.EVENTS.index(stage))
    # It works on its stack, and following its accesses would take most of the time.
    probe.ask(Request.UNTRACED, *_mapping_around(_address(libntru, "ntru_encrypt")))
