"""The Vivado flow: a folder that holds all that Vivado needs, and the results it leaves there."""

import json
import math
import re
import shutil
from dataclasses import replace
from pathlib import Path

from ..errors import FileFormatError
from ..hardware.boards import Board
from ..hardware.catalog import Build, build_sources, sha256
from ..hardware.designs import (
    Design,
    design_verilog,
    ip_cores,
    sources_digest,
    verilog_sources,
    vlnv_of,
    with_includes,
)
from ..hardware.hwh import render_hwh
from ..hardware.registers import ADDRESS_SPAN
from ..process import run_logged
from .bitfile import BitFile
from .bundle import Bundle, read_limited

BATCH_COMMAND = ("vivado", "-mode", "batch", "-source")
SCRIPT, IP_SCRIPT, LOG, RESULT = "build.tcl", "package.tcl", "batch.log", "result.json"

_UTILIZATION_ROWS = {
    "luts": "(?:Slice|CLB) LUTs",
    "ffs": "(?:Slice|CLB) Registers",
    "bram_tiles": "Block RAM Tile",
}


def is_installed() -> bool:
    """True if Vivado is on PATH."""
    return shutil.which("vivado") is not None


def run_script(script: Path) -> None:
    """Run `script` in batch mode, in its own folder."""
    run_logged("Vivado", [*BATCH_COMMAND, script.name], script.parent, LOG)


def write_project(
    board: Board, design: Design, m: int, folder: Path, clock_mhz: float | None = None
) -> Path:
    """Fill `folder` with the Verilog and Tcl for one overlay, and return the script to run."""
    board, sources = board.build_target, design_verilog(design, m)
    settings = {
        "board": board.name,
        "part": board.part,
        "family": board.family.name,
        "design": design.name,
        "vlnv": design.vlnv,
        "m": m,
        "has_dma": int(design.has_dma),
        "clock_mhz": f"{clock_mhz or design.target_mhz(m):g}",
        "base_address": f"0x{board.base_address:08X}",
        "address_span": f"0x{ADDRESS_SPAN:08X}",
        "sources_sha256": sources_digest(build_sources(design, "vivado")),
    }
    buses = "s_axi m_axi" if design.has_dma else "s_axi"
    commands = [
        "set settings {",
        *(f"    {name} {value}" for name, value in settings.items()),
        "}",
        f"file delete {RESULT}",
        _package_core(board, design.module, f"NTRU: {design.summary}", buses, sources, folder),
        "create_overlay $settings",
        "implement $settings",
    ]
    title = f"Builds {design.stem(m)} for {board.name}"
    return _write_script(
        folder / SCRIPT, title, ("package_ip", "block_design", "implement"), commands
    )


def write_ip_project(board: Board, folder: Path) -> Path:
    """Fill `folder` with what packages the cores in `folder`/ip, and return the script."""
    commands = [
        _package_core(board, name, *core, verilog_sources(name), folder)
        for name, core in ip_cores().items()
    ]
    return _write_script(folder / IP_SCRIPT, "Packages the cores in ip/", ("package_ip",), commands)


def _package_core(
    board: Board, module: str, description: str, buses: str, sources: list[Path], folder: Path
) -> str:
    """Copy the Verilog of `module` to `folder`/hdl, and return the Tcl that packages it."""
    (folder / "hdl").mkdir(exist_ok=True)
    files = ""
    for source in sources:
        # Headers are written out, so that the packager never meets one in a list of ports.
        if source.suffix == ".v":
            (folder / "hdl" / source.name).write_text(with_includes(source), encoding="utf-8")
            files += f"    hdl/{source.name}\n"
    vlnv = vlnv_of(module)
    return f"package_core {board.part} {vlnv} \\\n    {{{description}}} {{{buses}}} {{\n{files}}}"


def _write_script(
    script: Path, title: str, libraries: tuple[str, ...], commands: list[str]
) -> Path:
    # No path of the user's is written into the Tcl, so the folder may be named and moved freely.
    for name in libraries:
        shutil.copyfile(
            Path(__file__).parent / "tcl" / f"{name}.tcl", script.with_name(f"{name}.tcl")
        )
    lines = [
        f"# {title}. Run: {' '.join(BATCH_COMMAND)} {script.name}",
        "cd [file dirname [file normalize [info script]]]",
        *(f"source {name}.tcl" for name in libraries),
        "",
        *commands,
    ]
    script.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return script


def read_result(folder: Path) -> Bundle:
    """What Vivado left in `folder`, with the `.hwh` that this package's drivers bind to."""
    if not (folder / RESULT).exists():
        raise FileFormatError(f"Vivado has not finished {folder / SCRIPT}: there is no {RESULT}")
    bit = read_limited(folder / "overlay.bit")
    try:
        entry = {
            **json.loads(read_limited(folder / RESULT)),
            **read_utilization(read_limited(folder / "utilization.rpt").decode("latin-1")),
            **{"flow": "vivado", "seed": None, "sha256": sha256(bit), "hwh_sha256": ""},
        }
        build = Build.from_entry(entry, folder)
        part = BitFile.parse(bit).part
    except (ValueError, TypeError) as error:
        raise FileFormatError(f"cannot use Vivado's results in {folder}: {error}") from error
    # A header gives the part with or without its prefix and speed grade.
    expected, found = (name.lower().removeprefix("xc") for name in (build.board.part, part))
    if not found or not expected.startswith(found):
        raise FileFormatError(f"{folder / 'overlay.bit'} is for {part}, not the {build.board.name}")
    hwh = render_hwh(build.board, build.design, build.m).encode()
    fmax_mhz = math.floor(build.fmax_mhz * 10) / 10
    return Bundle(replace(build, fmax_mhz=fmax_mhz, hwh_sha256=sha256(hwh)), bit, hwh)


def read_utilization(report: str) -> dict[str, float]:
    """LUTs, flip-flops and block RAM tiles, from the text of `report_utilization`."""
    used: dict[str, float] = {}
    for key, label in _UTILIZATION_ROWS.items():
        row = re.search(rf"^\| {label}\*? +\| +([\d.]+) \|", report, re.MULTILINE)
        if row is None:
            raise FileFormatError(f"utilization.rpt gives no count of {key}")
        used[key] = float(row[1]) if key == "bram_tiles" else int(row[1])
    return used
