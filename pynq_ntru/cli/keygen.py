"""`pynq-ntru keygen`: make a key pair."""

import argparse
from typing import Any

from ..errors import ArgumentError
from ..files.header import key_id
from ..files.key_files import save_keypair
from ..ntru.keys import DEFAULT_PARAMS, generate_keypair
from .streams import STANDARD_OUTPUT, tell


def add_parser(commands: Any) -> None:
    """Add the command."""
    parser = commands.add_parser(
        "keygen",
        help="make a key pair",
        description="Write NAME.pub, to hand out, and NAME.key, to keep secret.",
    )
    parser.add_argument("-o", "--output", metavar="NAME", required=True, help="the keys' name")
    parser.add_argument(
        "--params", metavar="SET", default=DEFAULT_PARAMS, help="parameter set (%(default)s)"
    )
    parser.add_argument("--raw", action="store_true", help="write libntru's binary exports")
    parser.add_argument(
        "-f", "--force", action="store_true", help="replace keys of that name, for good"
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Make the keys, and say where they are."""
    if args.output in STANDARD_OUTPUT:
        raise ArgumentError("keygen writes two files, so -o takes a name and not a pipe")
    keys = generate_keypair(args.params)
    public, private = save_keypair(keys, args.output, raw=args.raw, force=args.force)
    tell(f"{keys.params} key {key_id(keys.public).hex()}: hand out {public}, keep {private} secret")
    return 0
