"""`pynq-ntru compare`: every scheme, in software and through each overlay."""

import argparse
import sys
from typing import TYPE_CHECKING, Any

from .options import check_table_and_plot, listed
from .parser import note_unused
from .streams import STANDARD_OUTPUT, tell, telling_warnings

if TYPE_CHECKING:
    import pandas as pd

_SHOWN = {
    "params": "set",
    "security_bits": "bits",
    "public_key_bytes": "key",
    "ciphertext_bytes": "text",
    "operation": "operation",
    "baseline_us": "software us",
    "design": "fastest",
    "clock_mhz": "MHz",
    "time_us": "its us",
    "acceleration": "gain",
    "luts": "LUTs",
}


def add_parser(commands: Any) -> None:
    """Add the subcommand."""
    summary = "time every scheme in software and through each overlay"
    parser = commands.add_parser("compare", help=summary, description=summary)
    parser.add_argument(
        "--params",
        nargs="+",
        action="extend",
        help="sets of any scheme (default: a choice of each)",
    )
    parser.add_argument("--simulate", action="store_true", help="use the model even on a board")
    parser.add_argument("--repeats", type=int, help="calls to time on a board (default: 11)")
    parser.add_argument("-o", "--output", help="save every row as CSV; - is standard output")
    parser.add_argument("--plot", help="save time against size, as .png, .pdf or .svg")
    parser.add_argument("--force", action="store_true", help="replace existing files")
    parser.set_defaults(run=run)


def _summary(best: "pd.DataFrame") -> str:
    whole = "{:,.0f}".format
    formats = {"software us": whole, "its us": whole, "gain": "{:.1f}x".format, "LUTs": whole}
    shown = best[list(_SHOWN)].rename(columns=_SHOWN)
    rows = shown.to_string(index=False, formatters=formats, float_format=whole, na_rep="")
    schemes = best.groupby("baseline", sort=False)["scheme"].unique()
    baselines = [f"Software for {', '.join(each)}: {name}" for name, each in schemes.items()]
    return (
        f"One call from Python on a {best['board'].iloc[0]}, {best['timing'].iloc[0]}\n\n{rows}\n\n"
        "Bits are the security that is claimed; the public key and the ciphertext are in bytes.\n"
    ) + "\n".join(baselines)


def run(args: argparse.Namespace) -> int:
    """Print the fastest way to run each operation."""
    from ..atomic import atomic_output
    from ..study.comparison import compare, fastest, time_vs_size
    from ..study.plots.image import save_plot
    from ..study.table import MODELLED

    check_table_and_plot(args)
    options = {} if args.repeats is None else {"repeats": args.repeats}
    params = args.params and listed(args.params)
    with telling_warnings():
        table = compare(
            params, simulate=args.simulate or None, progress=sys.stderr.isatty(), **options
        )
    piped, text = args.output in STANDARD_OUTPUT, table.round(3).to_csv(index=False).encode()
    if piped:
        sys.stdout.buffer.write(text)
    elif args.output is not None:
        with atomic_output(args.output, force=args.force) as file:
            file.write(text)
    if args.plot is not None:
        save_plot(time_vs_size, table, args.plot, args.force)
    (tell if piped else print)(_summary(fastest(table)))
    if (table["timing"] == MODELLED).all():
        note_unused(args, ["repeats"], "on modelled times")
    return 0
