"""`pynq-ntru waveform`: what the RTL did when it got a known answer wrong."""

import argparse
from typing import Any

from ..ntru.designs import DESIGNS
from .variants import add_variant_option, chosen_design


def add_parser(commands: Any) -> None:
    """Add the subcommand."""
    parser = commands.add_parser(
        "waveform",
        help="check changed Verilog, and record the first known answer that it gets wrong",
        description="Simulate products and messages whose answers are known. The first that fails "
        "is described, and recorded for GTKWave or Surfer. The exit status is then 1.",
    )
    parser.add_argument(
        "--design", default="stream", help=f"{', '.join(DESIGNS)} (default: stream)"
    )
    add_variant_option(parser)
    parser.add_argument("--m", type=int, help="add/subtract units (default: the design's)")
    parser.add_argument("-o", "--output", metavar="VCD", default="wrong.vcd", help="(wrong.vcd)")
    parser.add_argument("--force", action="store_true", help="replace a file that exists")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Run it."""
    from ..ntru.diagnosis import record_failure

    failure = record_failure(chosen_design(args), args.output, m=args.m, force=args.force)
    if failure is None:
        print("Every known answer is right, so nothing was recorded.")
        return 0
    print(f"A known answer failed: {failure}.\nIts waveform is in {args.output}")
    return 1
