"""Python that is compiled to a design's Verilog. Only compiling it needs the extra `hls`."""

import os
import sys
from dataclasses import dataclass
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from .. import paths
from ..atomic import atomic_output
from ..errors import BuildError
from ..process import run_logged
from ..scratch import scratch_folder

# Another release might schedule differently, and the shipped bitstreams would not be its output.
COMPILER = {"veriloggen": "2.3.0", "pyverilog": "1.3.0"}
HOW_TO_INSTALL = (
    "To simulate or build it, install the extra `hls`: in a checkout, `pip install '.[hls]'`"
)
PIPELINES = ("core", "dataflow", "loop", "memory")  # the toolkit for a block diagram


@dataclass(frozen=True)
class Description:
    """It stands for one module. One in hdl/ that has the same name is left out of the design."""

    module: str
    files: tuple[str, ...]  # below the package, the first with `describe(m)`
    toolkit: tuple[str, ...]  # the modules in hls/ that those import
    parts: tuple[str, ...] = ()  # the modules in hdl/ that it instantiates

    @property
    def own_sources(self) -> list[Path]:
        """What was written for this design alone."""
        return [paths.PACKAGE / name for name in self.files]

    @property
    def sources(self) -> list[Path]:
        """With M and the compiler, these decide the Verilog."""
        toolkit = (paths.PACKAGE / "hls" / f"{name}.py" for name in self.toolkit)
        return [*self.own_sources, *toolkit]


def missing_compiler() -> str:
    """What keeps a description from being compiled here. Empty if nothing does."""
    for package, wanted in COMPILER.items():
        try:
            found = find_spec(package) and metadata.version(package)
        except ImportError:
            found = None
        if found != wanted:
            problem = f"is {found}, not {wanted}" if found else "is not installed"
            return f"{package} {problem}"
    return ""


def compile_description(description: Description, m: int, file: Path) -> None:
    """In a process of its own, since Veriloggen numbers its signals from global counters."""
    name = ".".join([paths.PACKAGE.name, *Path(description.files[0]).with_suffix("").parts])
    command = [sys.executable, "-m", f"{paths.PACKAGE.name}.hls", name, str(m), file.name]
    search_path = filter(None, [os.fspath(paths.PACKAGE.parent), os.environ.get("PYTHONPATH")])
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(search_path)}
    try:
        with scratch_folder() as work:
            run_logged("Veriloggen", command, work, "veriloggen.log", environment=environment)
            file.parent.mkdir(parents=True, exist_ok=True)
            with atomic_output(file, force=True) as output:
                output.write((work / file.name).read_bytes())
    except OSError as error:
        raise BuildError(f"the compiled Verilog could not be kept as {file}: {error}") from error
