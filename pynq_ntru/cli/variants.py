"""The option --variant, which names a folder of changed Verilog."""

import argparse
import os
import re
from collections.abc import Sequence

from ..ntru.designs import STREAM, NtruDesign, find_design
from .streams import telling_warnings


def add_variant_option(parser: "argparse._ActionsContainer", *, several: bool = False) -> None:
    """With `several`, each stands beside the designs. Otherwise it takes the design's place."""
    parser.add_argument(
        "--variant",
        metavar="[NAME=]FOLDER",
        action="append" if several else "store",
        help="simulate the design with this folder's Verilog files in place of ours"
        + ", as well as without" * several,
    )


def _variant(word: str, design: NtruDesign, prefix: str = "") -> NtruDesign:
    from ..ntru.variants import variant

    name, named, folder = word.partition("=")
    if not named or os.sep in name:
        last = os.path.basename(os.path.abspath(word))  # noqa: PTH100, PTH119
        name, folder = re.sub(r"[^\w.+-]+", "-", last).strip("_.+-")[:24], word
    with telling_warnings():
        return variant(prefix + name.strip(), folder, design.name)


def chosen_design(args: argparse.Namespace) -> NtruDesign:
    """What --design and --variant ask for."""
    design = STREAM if args.design is None else find_design(args.design)
    return design if args.variant is None else _variant(args.variant, design)


def with_variants(names: Sequence[str], words: Sequence[str]) -> list[NtruDesign]:
    """Each design, and then its variants. With several designs, those are named DESIGN-NAME."""
    designs = list(dict.fromkeys(map(find_design, names)))
    return [
        each
        for design in designs
        for each in (
            design,
            *(_variant(word, design, f"{design.name}-" * (len(designs) > 1)) for word in words),
        )
    ]
