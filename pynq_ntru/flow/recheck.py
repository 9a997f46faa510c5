"""Checking a finished bitstream again, away from the build that made it."""

from pathlib import Path

from ..errors import BitstreamError, FileFormatError
from ..hardware.boards import PYNQ_Z2
from ..hardware.catalog import OPEN_FLOW_TOP, Check, builds, decompress, read_files
from ..hardware.designs import Design, find_design
from .bitfile import BitFile
from .bitstream import GENERATOR
from .bundle import read_limited
from .open_flow import check
from .process import Progress
from .synthesis import Netlist, synthesize
from .tools import Toolchain


def find_bitstream(name: str) -> tuple[Design, int, bytes]:
    """The file of that name, or else the overlay. Its own header tells its design and M."""
    path = Path(name)
    listed = [build for build in builds(PYNQ_Z2) if build.stem == name.strip().lower()]
    bit = read_files(listed[0])[0] if listed and not path.is_file() else read_limited(path)
    try:
        bit = decompress(bit) if path.suffix.lower() == ".xz" else bit
        stem, _, generator = BitFile.parse(bit).design.partition(";")
    except FileFormatError as error:
        raise FileFormatError(f"{name}: {error}") from error
    design_name, _, units = stem.rpartition("-m")
    if generator != GENERATOR or not units.isdecimal():
        raise FileFormatError(f"{name} was not made by pynq-ntru's open flow")
    design = find_design(design_name)
    return design, design.units(int(units)), bit


def check_again(
    bit: bytes,
    design: Design,
    m: int,
    netlist_file: Path | None,
    work: Path,
    tools: Toolchain,
    progress: Progress,
) -> Check:
    """Check `bit` against the given netlist, or against one of today's Verilog."""
    if netlist_file is not None:
        return check(bit, design, m, _copy_netlist(netlist_file, work), tools, progress)
    progress(f"synthesizing {design.stem(m)}")
    netlist = synthesize(design, m, work, tools)
    try:
        return check(bit, design, m, netlist, tools, progress)
    except BitstreamError as error:
        raise BitstreamError(
            f"{error}\nThe netlist is of this release's Verilog, by Yosys "
            f"{tools.versions(work)['yosys']}. If the file is of other Verilog or another Yosys, "
            "give its build's own netlist.json with --netlist."
        ) from error


def _copy_netlist(source: Path, work: Path) -> Netlist:
    netlist = Netlist(work, OPEN_FLOW_TOP)
    if source.resolve() != netlist.json_path.resolve():
        netlist.json_path.write_bytes(source.read_bytes())
    try:
        netlist.counts  # noqa: B018
    except (ValueError, LookupError, TypeError, AttributeError):
        raise FileFormatError(f"{source} is not the netlist.json of a build") from None
    return netlist
