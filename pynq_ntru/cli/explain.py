"""`pynq-ntru explain`: one message there and back, step by step, under throwaway keys."""

import argparse
import os
import random
from typing import Any

from ..arguments import as_integer
from ..ntru.keys import generate_keypair
from ..ntru.scheme import encrypt
from .options import add_overlay_options, open_overlay


def add_parser(commands: Any) -> None:
    """Add the subcommand."""
    parser = commands.add_parser(
        "explain",
        help="show an encryption and its decryption step by step",
        description="Encrypt and decrypt a message under throwaway keys, and print every value on "
        "the way, the private key included.",
    )
    parser.add_argument("message", nargs="?", default="Hello", help="default: %(default)s")
    parser.add_argument("--params", default="EES449EP1", help="default: %(default)s")
    parser.add_argument("--seed", help="any text, to get the same keys and b again")
    parser.add_argument(
        "--flip-bit", type=int, metavar="BIT", help="change this bit before the decryption"
    )
    add_overlay_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Run it."""
    from ..ntru.steps.explain import explain, explain_decryption

    source = random.Random(None if args.seed is None else os.fsencode(args.seed))
    keys, message = generate_keypair(args.params, source.randbytes(32)), os.fsencode(args.message)
    # Whatever is wrong with the arguments shows here, before any simulator is built.
    bits = 8 * len(encrypt(message, keys.public))
    flip = None if args.flip_bit is None else as_integer(args.flip_bit, "--flip-bit", 0, bits - 1)

    with open_overlay(args) as overlay:
        options: dict[str, Any] = {"overlay": overlay, "show_secrets": True}
        steps = explain(
            message, keys if flip is None else keys.public, rng=source.randbytes, **options
        )
        print(steps)
        if flip is not None:
            changed = bytearray(steps.ciphertext)
            changed[flip // 8] ^= 1 << flip % 8
            print(f"\nWith bit {flip} of the ciphertext changed:\n")
            print(explain_decryption(bytes(changed), keys, **options))
    return 0
