"""`pynq-ntru sweep`: the study's table, saved as CSV and as a plot."""

import argparse
import signal
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..errors import ArgumentError, ArgumentTypeError
from ..hardware.boards import BOARDS
from ..ntru.designs import DESIGNS
from ..ntru.libntru.parameter_sets import PARAMETER_SETS

# Each option's argument of sweep(), how to read a value, and its help.
_LISTS: dict[str, tuple[Callable[[str], object], str]] = {
    "params": (str, "parameter sets, or `all` (default: EES541EP1)"),
    "design": (str, f"{', '.join(DESIGNS)} (default: stream)"),
    "m": (int, "add/subtract units (default: each design's)"),
    "clock_mhz": (float, "fabric clocks (default: 100)"),
    "board": (str, f"{', '.join(BOARDS)} (default: this board, or else Pynq-Z2)"),
    "batch": (int, "messages in one call; times are for one message (default: 1)"),
}


def add_parser(commands: Any) -> None:
    """Add the subcommand."""
    parser = commands.add_parser(
        "sweep",
        help="compare overlays with stock libntru, over sets, designs, M, clocks and boards",
        description="Run every combination of the values given, with spaces or commas between "
        "them. Times are measured on a board and modelled elsewhere. Ctrl-C keeps finished rows.",
    )
    for name, (_, text) in _LISTS.items():
        parser.add_argument(f"--{name.replace('_', '-')}", nargs="+", action="extend", help=text)
    parser.add_argument("--repeats", type=int, help="timed calls for each figure on a board")
    parser.add_argument("--simulate", action="store_true", help="use the model even on a board")
    parser.add_argument("-o", "--output", metavar="CSV", help="save the table")
    parser.add_argument(
        "--plot", metavar="IMAGE", help="save acceleration against M: .png, .pdf, .svg"
    )
    parser.add_argument("--force", action="store_true", help="replace files that exist")
    parser.set_defaults(run=run)


def _values(name: str, words: list[str]) -> Iterator[object]:
    for word in " ".join(words).replace(",", " ").split():
        if name == "params" and word.lower() == "all":
            yield from PARAMETER_SETS
            continue
        try:
            yield _LISTS[name][0](word)
        except ValueError:
            kind = "whole numbers" if _LISTS[name][0] is int else "numbers"
            raise ArgumentTypeError(
                f"--{name.replace('_', '-')} takes {kind}, not {word!r}"
            ) from None


@contextmanager
def _ending_like_ctrl_c(*signals: signal.Signals) -> Iterator[None]:
    """So that a lost ssh connection keeps the finished rows too. nohup is left in force."""
    ours = [number for number in signals if signal.getsignal(number) == signal.SIG_DFL]
    for number in ours:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in ours:
            signal.signal(number, signal.SIG_DFL)


def run(args: argparse.Namespace) -> int:
    """Exits with 1 if a point failed, or if none could run."""
    from ..study.outputs import check_output
    from ..study.plots import acceleration_vs_m
    from ..study.plots.image import check_image_path, save_plot
    from ..study.storage import save_sweep
    from ..study.summary import summary
    from ..study.sweeps import sweep
    from ..study.table import FAILED

    options: dict[str, Any] = {
        name: list(_values(name, words)) for name in _LISTS if (words := getattr(args, name))
    }
    if args.repeats is not None:
        options["repeats"] = args.repeats
    if args.output is not None:
        check_output(args.output, args.force)
    if args.plot is not None:
        check_image_path(args.plot, args.force)
        if args.output is not None and Path(args.plot).resolve() == Path(args.output).resolve():
            raise ArgumentError("the table and the plot need a file each")

    with (
        _ending_like_ctrl_c(signal.SIGTERM, signal.SIGHUP),
        warnings.catch_warnings(record=True) as notices,
    ):
        warnings.simplefilter("always", UserWarning)
        table = sweep(**options, simulate=args.simulate or None, progress=sys.stderr.isatty())

    ran = table["acceleration"].notna().any()
    try:  # the files come first, since the terminal may be gone
        if args.output is not None and not table.empty:
            save_sweep(table, args.output, force=args.force)
        if args.plot is not None and ran:
            save_plot(acceleration_vs_m, table, args.plot, args.force)
    finally:
        print(summary(table))
    for text in dict.fromkeys(str(notice.message) for notice in notices):
        print(f"pynq-ntru: {text}", file=sys.stderr)
    if table.attrs["interrupted"]:
        return 128 + signal.SIGINT
    return int(not ran or (table["status"] == FAILED).any())
