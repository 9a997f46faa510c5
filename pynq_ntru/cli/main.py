"""The command's entry point."""

import argparse
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from ..errors import NtruError
from ..version import __version__
from .parser import Parser
from .signals import Interruption
from .streams import delivering_output, tell, usable_streams

_COMMANDS = (
    "demo",
    "explain",
    "keygen",
    "encrypt",
    "decrypt",
    "prepare",
    "sweep",
    "compare",
    "area",
    "paper",
    "waveform",
    "list",
    "build",
    "check",
    "selftest",
)
_MODULES = {"list": "listing"}  # where a module is not named for its command
_BY_SIGNAL = 128  # plus its number is what a shell reports


def make_parser(names: Sequence[str] = _COMMANDS) -> argparse.ArgumentParser:
    """The parser for the subcommands in `names`."""
    parser = Parser(
        prog="pynq-ntru", description="NTRUEncrypt on a Zynq FPGA, or on its RTL in simulation."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in names:
        import_module(f".{_MODULES.get(name, name)}", __package__).add_parser(commands)
    return parser


def _run(words: Sequence[str]) -> int:
    # A command starts sooner without the imports of the others.
    named = [name for name in _COMMANDS if name in words[:1]]
    args = make_parser(named or _COMMANDS).parse_args(words)
    with delivering_output():
        status: int = args.run(args)
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Run one subcommand, and return the exit status."""
    interruption = Interruption()
    with usable_streams(), interruption:
        try:
            return _run(sys.argv[1:] if argv is None else argv)
        except BrokenPipeError:
            return _BY_SIGNAL + signal.SIGPIPE
        except (NtruError, OSError) as error:
            tell(f"pynq-ntru: {error}")
            return 1
        except KeyboardInterrupt:
            if interruption.signal == signal.SIGINT:
                tell("pynq-ntru: interrupted")
            return _BY_SIGNAL + interruption.signal
