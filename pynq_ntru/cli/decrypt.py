"""`pynq-ntru decrypt`: decrypt a file or a pipe."""

import argparse
import sys
from typing import Any

from ..errors import InputError
from ..files.encryption import decrypt_file
from ..files.key_files import load_keypair, public_path_beside
from .file_options import add_file_options, choose_input, choose_output, note_needless_verify
from .options import open_overlay
from .streams import PIPE


def add_parser(commands: Any) -> None:
    """Add the command."""
    parser = commands.add_parser(
        "decrypt",
        help="decrypt a file or a pipe",
        description="Decrypt what `encrypt` wrote. OUT appears only if all of it is authentic. "
        "A pipe gets each chunk once that is authentic, so check the exit status.",
    )
    add_file_options(parser, "NAME.key", "your private key")
    parser.add_argument(
        "--public", metavar="FILE", help="a raw private key's public half (default: NAME.pub)"
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Decrypt IN to OUT."""
    keys = load_keypair(args.key, args.params, public=args.public)
    source = choose_input(args)
    if args.input == PIPE and sys.stdin.isatty():
        raise InputError("name the file to decrypt, or pipe it in")
    target = choose_output(args, args.key, args.public or public_path_beside(args.key))
    note_needless_verify(args)
    with open_overlay(args) as fpga:
        decrypt_file(
            source, target, keys, overlay=fpga, verify=args.verify, raw=args.raw, force=args.force
        )
    return 0
