"""`pynq-ntru paper`: our counterpart of each of the paper's result figures and tables."""

import argparse
import sys
from typing import Any

from .options import folder_name, whole_numbers
from .streams import telling_warnings


def add_parser(commands: Any) -> None:
    """Add the subcommand."""
    parser = commands.add_parser(
        "paper",
        help="write our counterparts of the paper's figures and tables",
        description="Repeat the study of Sanchez-Solano et al., Sensors 22(5) 2057, 2022. Figures "
        "are PDF and tables LaTeX, each with a CSV file. The first run takes minutes.",
    )
    parser.add_argument(
        "-o",
        "--output",
        type=folder_name,
        default="paper",
        metavar="FOLDER",
        help="(default: paper)",
    )
    parser.add_argument(
        "--m", nargs="+", action="extend", help="add/subtract units (default: ours and the paper's)"
    )
    parser.add_argument("--simulate", action="store_true", help="use the model even on a board")
    parser.add_argument("--force", action="store_true", help="replace files that exist")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Run it."""
    from ..study.counterparts.output import reproduce_paper

    with telling_warnings():
        written = reproduce_paper(
            args.output,
            m=whole_numbers("--m", args.m) if args.m else None,
            simulate=args.simulate or None,
            force=args.force,
            progress=sys.stderr.isatty(),
        )
    print(
        f"Wrote {len(written)} files in {args.output}. There, `pdflatex all` shows them together."
    )
    return 0
