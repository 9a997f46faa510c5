"""`pynq-ntru list`: the bitstreams that a board can load."""

import argparse
import json
from typing import Any

from ..hardware.boards import BOARDS, find_board
from ..hardware.catalog import Build, build_command, builds
from ..hardware.designs import DESIGNS, find_design

_ROW = "{:<8} {:<10} {:>4} {:>6} {:>7} {:>7} {:>5}  {}"


def add_parser(commands: Any) -> None:
    parser = commands.add_parser(
        "list",
        help="show the prebuilt overlays, and your own builds",
        description="Show the bitstreams that a board can load. Simulation needs none.",
    )
    parser.add_argument("--board", help=f"only this board: {', '.join(BOARDS)}")
    parser.add_argument("--design", help=f"only this design: {', '.join(DESIGNS)}")
    parser.add_argument("--json", action="store_true", help="print the manifest's entries")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    asked = list(BOARDS.values()) if args.board is None else [find_board(args.board)]
    boards = list(dict.fromkeys(board.build_target for board in asked))
    designs = list(DESIGNS.values()) if args.design is None else [find_design(args.design)]
    found = [build for build in builds() if build.board in boards and build.design in designs]
    if args.json:
        print(json.dumps([{**b.to_entry(), "prebuilt": b.prebuilt} for b in found], indent=2))
        return 0

    if found:
        print(_ROW.format("board", "design", "M", "MHz", "LUTs", "FFs", "BRAM", "origin"))
        print(*map(_row, found), sep="\n")
        print("\nMHz is the clock that the tools report; BRAM is in 36 Kb tiles.")
    for board in boards:
        if others := [other.name for other in asked if other.takes_bitstreams_of == board]:
            print(f"The {board.name}'s bitstreams also serve: {', '.join(others)}.")
    example = DESIGNS["stream"] if args.design is None else designs[0]
    for board in boards:
        if not any(build.board == board for build in found):
            needs = "" if board.flow == "open" else ", with Vivado"
            command = build_command(board, example, example.default_m)
            print(f"There is no bitstream for {board.name}. To make one{needs}: {command}")
    return 0


def _row(build: Build) -> str:
    origin = "prebuilt" if build.prebuilt else f"your build ({build.flow} flow)"
    if build.unchecked:
        origin += ", unchecked and so never loaded"
    elif build.stale:
        origin += ", from other Verilog"
    return _ROW.format(
        build.board.name,
        build.design.name,
        build.m,
        f"{build.fmax_mhz:.1f}",
        f"{build.luts:,}",
        f"{build.ffs:,}",
        f"{build.bram_tiles:g}",
        origin,
    )
