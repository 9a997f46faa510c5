"""The command's entry point."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..errors import NtruError
from ..version import __version__

_COMMANDS = ("demo", "keygen", "encrypt", "decrypt", "sweep", "list", "build", "check", "selftest")
_MODULES = {"list": "listing"}  # where a module is not named for its command
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # what a shell reports for SIGINT and SIGPIPE


def make_parser(names: Sequence[str] = _COMMANDS) -> argparse.ArgumentParser:
    """The parser for the subcommands in `names`."""
    parser = argparse.ArgumentParser(
        prog="pynq-ntru", description="NTRUEncrypt on a Zynq FPGA, or on its RTL in simulation."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in names:
        import_module(f".{_MODULES.get(name, name)}", __package__).add_parser(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run one subcommand, and return the exit status."""
    words = sys.argv[1:] if argv is None else argv
    # A command starts sooner without the imports of the others.
    named = [name for name in _COMMANDS if name in words[:1]]
    args = make_parser(named or _COMMANDS).parse_args(words)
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
