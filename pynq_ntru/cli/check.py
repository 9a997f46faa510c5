"""`pynq-ntru check`: repeat, on any bitstream of the open flow, the check that a build makes."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import Any

from .options import folder_name


def add_parser(commands: Any) -> None:
    parser = commands.add_parser(
        "check",
        help="prove and run a bitstream from its own bits",
        description="Decode a bitstream of the open flow, prove it equivalent to the synthesized "
        "netlist, and run the design's known answers on it. Needs the open flow's tools.",
    )
    add = parser.add_argument
    add("bitstream", help="a .bit or .bit.xz file, or a name from `list`, such as stream-m8")
    add(
        "--netlist", type=Path, metavar="JSON", help="its build's netlist.json (default: made anew)"
    )
    add("--work", type=folder_name, metavar="DIR", help="work in DIR, and keep the logs")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from ..flow.process import timed_progress, work_folder
    from ..flow.recheck import check_again, find_bitstream
    from ..flow.tools import find_toolchain

    design, m, bit = find_bitstream(args.bitstream)
    tools = find_toolchain()
    with work_folder(args.work) as work:
        check = check_again(bit, design, m, args.netlist, work, tools, timed_progress())
    print(f"{design.stem(m)} passes, in simulation")
    print(f"  SHA-256  {check.sha256}\n  proved   {check.proved}\n  ran      {check.known_answers}")
    return 0
