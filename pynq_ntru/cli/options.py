"""Options that several subcommands share."""

import argparse
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import ArgumentError
from ..hardware.boards import BOARDS
from ..hardware.hwh import DOWNLOAD_MHZ
from ..ntru.designs import DESIGNS, NtruDesign
from .streams import PIPE, STANDARD_OUTPUT, require_standard_output
from .variants import add_variant_option, chosen_design

if TYPE_CHECKING:
    from ..ntru.overlay import NtruOverlay


def megahertz(word: str) -> float:
    """The type of an option that takes one clock."""
    try:
        return float(word)
    except ValueError:
        hint = "; write decimals with a point, not a comma" * ("," in word)
        raise argparse.ArgumentTypeError(f"takes one number, not {word!r}{hint}") from None


def folder_name(word: str) -> Path:
    """The type of an option that names a folder."""
    if word in ("", PIPE):
        raise argparse.ArgumentTypeError(f"takes a folder's name, not {word!r}")
    return Path(word)


def listed(words: list[str]) -> list[str]:
    """The values of an option that takes several, with spaces or commas between them."""
    return " ".join(words).replace(",", " ").split()


def whole_numbers(flag: str, words: list[str]) -> list[int]:
    """The same, for one that takes integers."""
    try:
        return [int(word) for word in listed(words)]
    except ValueError:
        raise ArgumentError(f"{flag} takes whole numbers, not {' '.join(words)!r}") from None


def check_table_and_plot(args: argparse.Namespace) -> None:
    """Raise now, and not after the work, if `--output` or `--plot` cannot be written."""
    from ..outputs import check_output
    from ..study.plots.image import check_image_path

    if args.output in STANDARD_OUTPUT:
        require_standard_output()
    elif args.output is not None:
        check_output(args.output, args.force)
    if args.plot is not None:
        check_image_path(args.plot, args.force)
        if args.output is not None and Path(args.plot).resolve() == Path(args.output).resolve():
            raise ArgumentError("the table and the plot need a file each")


def add_overlay_options(parser: argparse.ArgumentParser, design: str | None = None) -> None:
    """Add the options that choose an overlay. With no default `design`, the default is software."""
    group = parser.add_argument_group("overlay")
    group.add_argument(
        "--design", default=design, help=f"{', '.join(DESIGNS)} (default: {design or 'software'})"
    )
    add_variant_option(group)
    group.add_argument("--m", type=int, help="add/subtract units (default: the design's)")
    group.add_argument(
        "--clock-mhz", type=megahertz, metavar="MHZ", help=f"fabric clock (default: {DOWNLOAD_MHZ})"
    )
    group.add_argument(
        "--board", help=f"the board to simulate: {', '.join(BOARDS)} (default: Pynq-Z2)"
    )
    group.add_argument(
        "--overclock", action="store_true", help="allow an unsafe clock, and verify every result"
    )


def open_overlay(
    args: argparse.Namespace, design: NtruDesign | None = None
) -> AbstractContextManager["NtruOverlay | None"]:
    """The overlay that those options ask for, or None for software."""
    if args.design is None and args.variant is None:
        if args.overclock or (args.m, args.clock_mhz, args.board) != (None, None, None):
            raise ArgumentError("--m, --clock-mhz, --board and --overclock need a --design")
        return nullcontext()
    from ..ntru.overlay import NtruOverlay

    clock = DOWNLOAD_MHZ if args.clock_mhz is None else args.clock_mhz
    design = design or chosen_design(args)
    return NtruOverlay(design, args.m, clock, board=args.board, overclock=args.overclock)
