"""Runs a module of ours in the distribution's ARM Python, under qemu-user and the plugin."""

import json
import os
import re
import runpy
import subprocess
from pathlib import Path
from typing import Any

from elftools.elf.elffile import ELFFile

from ..arm_sysroot import (
    NATIVE,
    QEMU,
    ROOT,
    TRIPLETS,
    cross_compile,
    python_sysroot,
    qemu_command,
)

_PLUGIN = Path(__file__).with_name("plugin")
_KERNEL_INTERFACE = {
    "armhf": ["-DGETRANDOM=384", "-DADDRESS_MASK=UINT32_MAX"],
    "arm64": ["-DGETRANDOM=278", "-DADDRESS_MASK=UINT64_MAX"],
}
_START = """
import importlib.util as util, runpy, sys
spec = util.spec_from_file_location("pynq_ntru._native", sys.argv[2])
sys.modules[spec.name] = util.module_from_spec(spec)
spec.loader.exec_module(sys.modules[spec.name])
runpy.run_module(sys.argv[1], run_name="__main__")
"""


def takes_plugins(arch: str) -> bool:
    """Debian 12's qemu-user does. Debian 13's is linked statically, and cannot."""
    return "-plugin" in subprocess.check_output([QEMU[arch][0], "-h"], text=True)


def plugin_option(arch: str, folder: Path) -> list[str]:
    """Build the plugin, and give what makes qemu load it."""
    if not takes_plugins(arch):
        raise RuntimeError(f"this {QEMU[arch][0]} takes no plugins; count with Debian 12's")
    banner = subprocess.check_output([QEMU[arch][0], "--version"], text=True)
    version = 1 if int(re.findall(r"\d+(?=\.)", banner)[0]) < 9 else 2
    flags = ["-O2", "-flto", "-Wall", "-Werror", "-shared", "-fPIC", "-fvisibility=hidden"]
    flags += [f"-I{NATIVE}", f"-I{ROOT / 'pynq_ntru/sim'}", f"-DPLUGIN_VERSION={version}"]
    flags += [*_KERNEL_INTERFACE[arch], "-include", "stdint.h", "-include", "stdbool.h"]
    plugin = folder / f"counter-{arch}.so"
    subprocess.run(["gcc", *flags, *sorted(_PLUGIN.glob("*.c")), "-o", plugin], check=True)
    return ["-plugin", os.fspath(plugin)]


def functions_of(library: Path) -> dict[str, int]:
    """Where each one starts, from the library's base."""
    with library.open("rb") as file:
        elf: Any = ELFFile(file)
        table = elf.get_section_by_name(".symtab") or elf.get_section_by_name(".dynsym")
        return {
            symbol.name: symbol["st_value"]
            for symbol in table.iter_symbols()
            if symbol["st_info"]["type"] == "STT_FUNC" and symbol["st_shndx"] != "SHN_UNDEF"
        }


class EmulatedPython:
    """For one architecture, with our C compiled for it into `folder`."""

    def __init__(self, arch: str, folder: Path) -> None:
        self._arch, self._tree = arch, python_sysroot(arch)
        self._python = (self._tree / "usr/bin/python3").resolve()
        self.version = self._python.name.removeprefix("python")
        self._plugin = plugin_option(arch, folder)
        self.extension = folder / f"native-{arch}.so"
        self._compile(folder / "bindings.c")
        self.xrt = folder / f"xrt-{arch}.so"
        cross_compile(arch, [_PLUGIN.with_name("xrt.c")], self.xrt, ["-shared", "-fPIC"])

    def _compile(self, bindings: Path) -> None:
        recipe = runpy.run_path(os.fspath(NATIVE / "build.py"))["ffibuilder"]
        recipe.emit_c_code(os.fspath(bindings))
        headers = self._tree / "usr/include"
        flags = ["-shared", "-fPIC", "-fvisibility=hidden", f"-I{headers / self._python.name}"]
        sources = [bindings, *sorted(NATIVE.glob("*/*.c"))]
        cross_compile(self._arch, sources, self.extension, [*flags, f"-idirafter{headers}"])

    def run(self, module: str, job: object) -> str:
        """Run `module` with `job` as JSON on its input, and return what it printed."""
        libraries = self._tree / "usr/lib" / TRIPLETS[self._arch]
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": os.fspath(self.extension.parent),
            "PYTHONHASHSEED": "0",
            "PYTHONHOME": os.fspath(self._tree / "usr"),
            "PYTHONPATH": os.fspath(ROOT),
            "PYTHONPYCACHEPREFIX": os.fspath(self._tree.with_name("bytecode")),
        }
        search = f"LD_LIBRARY_PATH={libraries}:{libraries / 'blas'}:{libraries / 'lapack'}"
        command = [*qemu_command(self._arch, self._tree), *self._plugin, "-E", search]
        command += [os.fspath(self._python), "-c", _START, module, os.fspath(self.extension)]
        return subprocess.check_output(command, input=json.dumps(job), env=environment, text=True)
