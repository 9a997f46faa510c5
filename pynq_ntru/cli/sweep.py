"""`pynq-ntru sweep`: the study's table, saved as CSV and as a plot."""

import argparse
import re
import signal
import sys
import warnings
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ..errors import ArgumentError, ArgumentTypeError
from ..hardware.boards import BOARDS
from ..ntru.designs import DESIGNS
from ..ntru.libntru.parameter_sets import PARAMETER_SETS
from .options import check_table_and_plot, listed
from .parser import note_unused
from .streams import STANDARD_OUTPUT, tell
from .variants import add_variant_option, with_variants

if TYPE_CHECKING:
    import pandas as pd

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
    add_variant_option(parser, several=True)
    parser.add_argument(
        "--estimate-area", action="store_true", help="add Yosys's estimate to every point"
    )
    parser.add_argument("--repeats", type=int, help="timed calls for each figure on a board")
    parser.add_argument("--simulate", action="store_true", help="use the model even on a board")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="save CSV, or .tex for LaTeX; - is standard output"
    )
    parser.add_argument(
        "--plot", metavar="IMAGE", help="save acceleration against M: .png, .pdf, .svg"
    )
    parser.add_argument("--force", action="store_true", help="replace files that exist")
    parser.set_defaults(run=run)


def _is_one_clock(whole: str, decimals: str) -> bool:
    """Whether `whole,decimals` is likelier one clock, as 111,1 and 142,86 are, than two."""
    if not re.fullmatch(r"\d+,\d+", f"{whole},{decimals}"):
        return False
    # Slower clocks lie so close together that 10,20 would be one.
    clocks = (board.pll_mhz / divisor for board in BOARDS.values() for divisor in range(2, 20))
    named = (f"{clock:.{len(decimals)}f}" for clock in clocks)
    return len(decimals) == 1 or decimals.startswith("0") or f"{whole}.{decimals}" in named


def _refuse_decimal_commas(words: list[str]) -> None:
    for word in " ".join(words).split():
        for whole, decimals in pairwise(word.split(",")):
            if _is_one_clock(whole, decimals):
                raise ArgumentError(
                    f"the comma in --clock-mhz {whole},{decimals} is unclear: write "
                    f"{whole}.{decimals} for one clock, or {whole} {decimals} for two"
                )


def _values(name: str, words: list[str]) -> Iterator[object]:
    if name == "clock_mhz":
        _refuse_decimal_commas(words)
    for word in listed(words):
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


def _save_table(table: "pd.DataFrame", output: str, force: bool) -> None:
    from ..study.storage import as_csv, save_sweep

    if output in STANDARD_OUTPUT:
        sys.stdout.buffer.write(as_csv(table).encode())
    else:
        save_sweep(table, output, force=force)


def run(args: argparse.Namespace) -> int:
    """Exits with 1 if a point failed, or if none could run."""
    from ..study.plots import acceleration_vs_m
    from ..study.plots.image import save_plot
    from ..study.summary import summary
    from ..study.sweeps import sweep
    from ..study.table import FAILED, MODELLED

    options: dict[str, Any] = {
        name: list(_values(name, words)) for name in _LISTS if (words := getattr(args, name))
    }
    if args.variant:
        options["design"] = with_variants(options.get("design", ["stream"]), args.variant)
    options["estimate_area"] = args.estimate_area
    if args.repeats is not None:
        options["repeats"] = args.repeats
    check_table_and_plot(args)

    with warnings.catch_warnings(record=True) as notices:
        warnings.simplefilter("always", UserWarning)
        table = sweep(**options, simulate=args.simulate or None, progress=sys.stderr.isatty())

    ran = table["acceleration"].notna().any()
    try:  # the files come first, since the terminal may be gone
        if args.output is not None and not table.empty:
            _save_table(table, args.output, args.force)
        if args.plot is not None and ran:
            save_plot(acceleration_vs_m, table, args.plot, args.force)
    finally:
        (tell if args.output in STANDARD_OUTPUT else print)(summary(table))
    if (table["timing"] == MODELLED).any():
        note_unused(args, ["repeats"], "on modelled times")
    for text in dict.fromkeys(str(notice.message) for notice in notices):
        tell(f"pynq-ntru: {text}")
    if table.attrs["interrupted"]:
        return 128 + signal.SIGINT
    return int(not ran or (table["status"] == FAILED).any())
