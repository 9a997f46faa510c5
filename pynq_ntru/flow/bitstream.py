"""FASM to a checked `.bit` file whose bytes depend on nothing else."""

import re
import shutil
from collections.abc import Iterable
from itertools import product
from pathlib import Path

from ..hardware.boards import PYNQ_Z2
from .assembler import Feature, assemble, format_frames, parse_fasm
from .bitfile import BitFile
from .database import Database
from .readback import check_bits, parse_bits
from .tools import Toolchain

GENERATOR = "Generator=pynq-ntru"  # in the header, after the overlay's name

_FIFO_OFFSETS = ("ZALMOST_EMPTY_OFFSET", "ZALMOST_FULL_OFFSET")


def fifo_offsets(features: Iterable[Feature]) -> list[Feature]:
    """Vivado sets these in each block RAM tile in use, and nextpnr does not."""
    used = {tile for tile, name, _ in features if re.fullmatch(r"RAMB18_Y[01]\.IN_USE", name)}
    return [Feature(*each) for each in product(sorted(used), _FIFO_OFFSETS, range(13))]


def write_bitstream(fasm: Path, stem: str, tools: Toolchain) -> Path:
    """Write `stem`.bit beside `fasm`, read its bits back, and compare."""
    work, database = fasm.parent, Database(tools.database, PYNQ_Z2.part)
    features = [*parse_fasm(fasm.read_text("utf-8")), *parse_fasm(database.required_fasm)]
    features += fifo_offsets(features)
    (work / "design.frames").write_text(format_frames(assemble(features, database)), "utf-8")
    shutil.copyfile(database.part_file, work / "part.yaml")

    bit = work / f"{stem}.bit"
    part = ["--part_file", "part.yaml"]
    files = ["--frm_file", "design.frames", "--output_file", bit.name]
    tools.run("xc7frames2bit", [*part, "--part_name", database.part, *files], work)
    # The header would hold the time of day.
    data = BitFile.parse(bit.read_bytes()).data
    header = (f"{stem};{GENERATOR}", database.part, "1970/01/01", "00:00:00")
    bit.write_bytes(BitFile(*header, data).to_bytes())

    tools.run("bitread", [*part, "-y", "-z", "-o", "design.bits", bit.name], work)
    check_bits(parse_bits((work / "design.bits").read_text("utf-8")), features, database)
    return bit
