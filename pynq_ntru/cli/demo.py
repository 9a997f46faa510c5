"""`pynq-ntru demo`: a message there and back through an overlay, and the acceleration plot."""

import argparse
import os
from itertools import chain, count
from typing import TYPE_CHECKING, Any

from ..errors import DecryptionError, OverlayError
from ..hardware.boards import find_board
from ..hardware.catalog import builds
from ..ntru.keys import KeyPair, generate_keypair
from ..ntru.scheme import decrypt, encrypt
from .options import add_overlay_options, open_overlay
from .variants import chosen_design

if TYPE_CHECKING:
    from ..ntru.overlay import NtruOverlay

DEFAULT_MESSAGE = "Hello from the programmable logic"
DEFAULT_PARAMS = "EES541EP1"  # the paper's
# Few, since each is a simulator to build.
SIMULATED_UNITS = {"lite": (2, 8), "stream": (2, 8, 32)}


def add_parser(commands: Any) -> None:
    """Add the subcommand."""
    parser = commands.add_parser(
        "demo",
        help="encrypt and decrypt through an overlay, and plot the acceleration",
        description="Encrypt and decrypt a message through an overlay, check each result against "
        "stock libntru, and plot the acceleration against M.",
    )
    parser.add_argument("message", nargs="?", default=DEFAULT_MESSAGE, help="your own message")
    parser.add_argument("--params", default=DEFAULT_PARAMS, help="default: %(default)s")
    parser.add_argument(
        "-o", "--output", help="a .png, .pdf or .svg (default: acceleration.png, numbered if taken)"
    )
    parser.add_argument("--force", action="store_true", help="replace the plot if it exists")
    add_overlay_options(parser, "stream")
    parser.set_defaults(run=run)


def _plot_path(args: argparse.Namespace) -> str:
    if args.output is not None:
        return str(args.output)
    names = chain(["acceleration.png"], (f"acceleration-{number}.png" for number in count(2)))
    return next(name for name in names if args.force or not os.path.lexists(name))


def _round_trip(
    overlay: "NtruOverlay", keys: KeyPair, message: bytes, expected: bytes, salts: list[bytes]
) -> None:
    replay = iter(salts)
    ciphertext = encrypt(
        message, keys.public, overlay=overlay, rng=lambda n: next(replay, bytes(n))
    )
    if ciphertext != expected:
        raise OverlayError("the ciphertext differs from stock libntru's")
    attempts = f" and {len(salts)} attempts" * (len(salts) > 1)
    print(f"  encrypted  {ciphertext[:16].hex()}... ({len(ciphertext)} bytes)")
    print(f"             the same as stock libntru's; {overlay.last_cycles:,} cycles", end="")
    print(f", with loading the key{attempts}")

    plaintext = decrypt(ciphertext, keys, overlay=overlay)
    if not plaintext == message == decrypt(ciphertext, keys):
        raise OverlayError("the plaintext differs from stock libntru's")
    print(f"  decrypted  {os.fsdecode(plaintext)!r}")
    print(f"             the same as stock libntru's; {overlay.last_cycles:,} cycles")

    try:
        decrypt(bytes([ciphertext[0] ^ 1]) + ciphertext[1:], keys, overlay=overlay)
    except DecryptionError:
        print("  tampered   refused, with one bit changed")
    else:
        raise OverlayError("an altered ciphertext was accepted")


def _units_to_plot(overlay: "NtruOverlay") -> list[int]:
    if overlay.simulated:
        return sorted({overlay.m, *SIMULATED_UNITS.get(overlay.design, ())})
    return [b.m for b in builds(find_board(overlay.board)) if b.design.name == overlay.design]


def run(args: argparse.Namespace) -> int:
    """Run it."""
    from ..study.plots import acceleration_vs_m
    from ..study.plots.image import check_image_path, save_plot
    from ..study.summary import summary
    from ..study.sweeps import sweep
    from ..study.table import FAILED

    salts: list[bytes] = []

    def recording_rng(length: int) -> bytes:
        salts.append(os.urandom(length))
        return salts[-1]

    # Whatever is wrong with the arguments shows here, before any simulator is built.
    path, message = _plot_path(args), os.fsencode(args.message)
    check_image_path(path, args.force)
    keys = generate_keypair(args.params)
    expected = encrypt(message, keys.public, rng=recording_rng)

    design = chosen_design(args)
    with open_overlay(args, design) as overlay:
        assert overlay is not None
        name, clock, board = overlay.design, overlay.clock_mhz, overlay.board
        where = f"simulated {board} (the RTL under Verilator)" if overlay.simulated else board
        print(f"{keys.params} through {name}, M={overlay.m}, at {clock:.4g} MHz on a {where}")
        _round_trip(overlay, keys, message, expected, salts)
        units = _units_to_plot(overlay)

    print(flush=True)
    table = sweep(keys.params, [design.original, design], units, clock, board, progress=False)
    if table.attrs["interrupted"]:
        raise KeyboardInterrupt
    print(summary(table))
    save_plot(acceleration_vs_m, table, path, args.force)
    print(f"\nSaved the plot as {path}")
    return int((table["status"] == FAILED).any())
