"""What the commands on keys and files share: their options, their pipes and their way to stop."""

import argparse
import io
import re
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from ..atomic import StrPath
from ..errors import InputError, OutputError
from ..files.streams import PathOrFile, is_same_file
from .options import add_overlay_options

PIPE = "-"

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
    if args.input != PIPE:
        return str(args.input)
    if sys.stdin is None:
        raise InputError("cannot read the input: standard input is closed")
    return io.FileIO(sys.stdin.fileno(), "r", closefd=False)


def choose_output(args: argparse.Namespace, *key_files: StrPath) -> PathOrFile:
    """OUT, or standard output. Not even --force lets it be one of the keys."""
    target: PathOrFile = args.output
    if args.output in (PIPE, "/dev/stdout"):
        if sys.stdout is None:
            raise OutputError("cannot write the output: standard output is closed")
        kind = _Terminal if sys.stdout.isatty() and not args.force else io.FileIO
        target = kind(sys.stdout.fileno(), "w", closefd=False)
    for key_file in key_files:
        if is_same_file(key_file, target):
            raise OutputError(f"the output is the key file {key_file}; give it another name")
    return target


@contextmanager
def exit_cleanly_on_signals() -> Iterator[None]:
    """Let SIGTERM and SIGHUP unwind as Ctrl-C does, to remove drafts and wipe the overlay."""
    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGTERM, signal.SIGHUP):
                if signal.getsignal(number) == signal.SIG_DFL:  # nohup's choice stands
                    signal.signal(number, lambda received, _: sys.exit(128 + received))
                    restore.callback(signal.signal, number, signal.SIG_DFL)
        yield
