"""`pynq-ntru encrypt`: encrypt a file or a pipe."""

import argparse
from typing import Any

from ..files.encryption import encrypt_file
from ..files.key_files import load_public_key
from .file_options import add_file_options, choose_input, choose_output, note_needless_verify
from .options import open_overlay


def add_parser(commands: Any) -> None:
    """Add the command."""
    parser = commands.add_parser(
        "encrypt",
        help="encrypt a file or a pipe",
        description="Encrypt data of any size for the owner of a public key.",
    )
    add_file_options(parser, "NAME.pub", "the recipient's public key")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Encrypt IN to OUT."""
    public = load_public_key(args.key, args.params)
    source, target = choose_input(args), choose_output(args, args.key)
    note_needless_verify(args)
    with open_overlay(args) as fpga:
        encrypt_file(
            source, target, public, overlay=fpga, verify=args.verify, raw=args.raw, force=args.force
        )
    return 0
