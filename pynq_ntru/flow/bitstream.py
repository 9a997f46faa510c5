"""FASM to a checked `.bit` file whose bytes depend on nothing else."""

import shutil
from pathlib import Path

from ..hardware.boards import PYNQ_Z2
from .assembler import assemble, format_frames, parse_fasm
from .bitfile import BitFile
from .database import Database
from .readback import check_bits, parse_bits
from .tools import Toolchain


def write_bitstream(fasm: Path, stem: str, tools: Toolchain) -> Path:
    """Write `stem`.bit beside `fasm`, decode it again, and compare."""
    work, database = fasm.parent, Database(tools.database, PYNQ_Z2.part)
    features = [*parse_fasm(fasm.read_text("utf-8")), *parse_fasm(database.required_fasm)]
    (work / "design.frames").write_text(format_frames(assemble(features, database)), "utf-8")
    shutil.copyfile(database.part_file, work / "part.yaml")

    bit = work / f"{stem}.bit"
    part = ["--part_file", "part.yaml"]
    files = ["--frm_file", "design.frames", "--output_file", bit.name]
    tools.run("xc7frames2bit", [*part, "--part_name", database.part, *files], work)
    # The header would hold the time of day.
    data = BitFile.parse(bit.read_bytes()).data
    header = (f"{stem};Generator=pynq-ntru", database.part, "1970/01/01", "00:00:00")
    bit.write_bytes(BitFile(*header, data).to_bytes())

    tools.run("bitread", [*part, "-y", "-z", "-o", "design.bits", bit.name], work)
    check_bits(parse_bits((work / "design.bits").read_text("utf-8")), features, database)
    return bit
