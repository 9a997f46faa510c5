"""The command's entry point."""

import argparse
import os
import sys
from collections.abc import Sequence

from .. import __version__
from ..errors import NtruError
from . import build, decrypt, demo, encrypt, keygen, listing, selftest, sweep

_COMMANDS = (demo, keygen, encrypt, decrypt, sweep, listing, build, selftest)
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # what a shell reports for SIGINT and SIGPIPE


def make_parser() -> argparse.ArgumentParser:
    """The parser for every subcommand."""
    parser = argparse.ArgumentParser(
        prog="pynq-ntru", description="NTRUEncrypt on a Zynq FPGA, or on its RTL in simulation."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in _COMMANDS:
        command.add_parser(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run one subcommand, and return the exit status."""
    args = make_parser().parse_args(argv)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
        return _PIPE_CLOSED
    except (NtruError, OSError) as error:
        print(f"pynq-ntru: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("pynq-ntru: interrupted", file=sys.stderr)
        return _INTERRUPTED
    return status
