"""What the commands on keys and files share: their options and their pipes."""

import argparse
import io
import re
import sys
from typing import Any

from ..atomic import StrPath
from ..errors import OutputError
from ..files.streams import PathOrFile, is_same_file
from .options import add_overlay_options
from .parser import note_unused
from .streams import PIPE, STANDARD_OUTPUT, require_standard_output, standard_input

_CONTROL_CHARACTER = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")


def add_file_options(parser: argparse.ArgumentParser, key_name: str, key_help: str) -> None:
    """Add the options of both `encrypt` and `decrypt`."""
    add = parser.add_argument
    add("input", metavar="IN", nargs="?", default=PIPE, help="default, or -: standard input")
    add("-k", "--key", metavar=key_name, required=True, help=key_help)
    add("-o", "--output", metavar="OUT", default=PIPE, help="default, or -: standard output")
    add("-f", "--force", action="store_true", help="replace OUT, or write binary to a terminal")
    add("--raw", action="store_true", help="one libntru block, in place of the file format")
    add("--params", metavar="SET", help="the key's set; a raw public key of N = 1087 needs it")
    add("--verify", action="store_true", help="check the overlay's result against libntru")
    add_overlay_options(parser)


class _Terminal(io.FileIO):
    """Takes text only: a terminal would obey the control characters in anything else."""

    def write(self, data: Any) -> int:
        if _CONTROL_CHARACTER.search(data):
            raise OSError("it is a terminal, and the data is binary; use -o OUT, a pipe or --force")
        return super().write(data)


def choose_input(args: argparse.Namespace) -> PathOrFile:
    """IN, or standard input."""
    return standard_input() if args.input == PIPE else str(args.input)


def choose_output(args: argparse.Namespace, *key_files: StrPath) -> PathOrFile:
    """OUT, or standard output. Not even --force lets it be one of the keys."""
    target: PathOrFile = args.output
    if args.output in STANDARD_OUTPUT:
        require_standard_output()
        kind = _Terminal if sys.stdout.isatty() and not args.force else io.FileIO
        target = kind(sys.stdout.fileno(), "w", closefd=False)
    for key_file in key_files:
        if is_same_file(key_file, target):
            raise OutputError(f"the output is the key file {key_file}; give it another name")
    return target


def note_needless_verify(args: argparse.Namespace) -> None:
    """Without an overlay there is nothing for libntru to check."""
    if args.design is None and args.variant is None:
        note_unused(args, ["verify"], "without --design, since libntru does the work itself")
