"""The cffi recipe. It stands alone, since setup.py runs it before the package is installed."""

import os
from pathlib import Path

from cffi import FFI

HERE = Path("pynq_ntru/native")  # setuptools wants paths relative to setup.py
HEADERS = sorted(HERE.glob("*.h"))

ffibuilder = FFI()
ffibuilder.cdef((HERE / "api.cdef").read_text(encoding="utf-8"))
ffibuilder.set_source(
    "pynq_ntru._native",
    "".join(f'#include "{header.name}"\n' for header in HEADERS),
    sources=[os.fspath(source) for source in sorted(HERE.glob("*.c"))],
    depends=[os.fspath(header) for header in HEADERS],
    include_dirs=[os.fspath(HERE)],
    define_macros=[("_GNU_SOURCE", "1")],
    libraries=["dl"],
    extra_compile_args=["-O2", "-std=gnu11", "-fvisibility=hidden"],
)
