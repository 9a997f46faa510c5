"""The cffi recipe. It stands alone, since setup.py runs it before the package is installed.

Each folder beside it has an `api.h`, and an `api.cdef` that tells cffi of it. No other header is
included here, so families may use the same names inside their own.
"""

import os
from pathlib import Path

from cffi import FFI

HERE = Path("pynq_ntru/native")  # setuptools wants paths relative to setup.py
CORE = HERE / "core"
FOLDERS = [CORE, *sorted({path.parent for path in HERE.glob("*/api.cdef")} - {CORE})]

ffibuilder = FFI()
for folder in FOLDERS:
    ffibuilder.cdef((folder / "api.cdef").read_text(encoding="utf-8"))
ffibuilder.set_source(
    "pynq_ntru._native",
    "".join(f'#include "{folder.name}/api.h"\n' for folder in FOLDERS),
    sources=[os.fspath(source) for source in sorted(HERE.glob("*/*.c"))],
    depends=[os.fspath(header) for header in sorted(HERE.glob("*/*.h"))],
    include_dirs=[os.fspath(HERE)],
    define_macros=[("_GNU_SOURCE", "1")],
    libraries=["dl"],
    py_limited_api=False,  # see python/blocks.c
    extra_compile_args=["-O2", "-std=gnu11", "-fvisibility=hidden"],
)
