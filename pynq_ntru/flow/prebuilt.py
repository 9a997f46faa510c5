"""Bring the checkout's `overlays/` up to date: `python -m pynq_ntru.flow.prebuilt [NAME ...]`."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from .. import paths
from ..errors import NtruError, OverlayError
from ..hardware.catalog import Build, read_files, read_manifest, sha256, store
from ..hardware.designs import Design, shipped_overlays
from ..hardware.hwh import render_hwh
from . import open_flow
from .process import timed_progress, work_folder
from .tools import find_toolchain


def keep_if_current(design: Design, m: int) -> bool:
    """True if the bitstream is whole, checked and of today's Verilog. Renews its `.hwh`."""
    shipped = read_manifest(paths.OVERLAYS)
    build = next((b for b in shipped if (b.design, b.m) == (design, m)), None)
    if build is None or build.stale or build.unchecked:
        return False
    try:
        bit, old_hwh = read_files(build)
    except OverlayError:
        return False
    hwh = render_hwh(build.board, design, m).encode()
    if hwh != old_hwh:
        store(replace(build, hwh_sha256=sha256(hwh)), bit, hwh)
    return True


def rebuild(design: Design, m: int, seeds: Iterable[int], keep: Path | None) -> Build:
    """Build one overlay into `overlays/`."""
    tools, progress = find_toolchain(), timed_progress()
    with work_folder(keep) as work:
        routed = open_flow.route(
            design, m, work, tools, clock_mhz=design.shipped[m], seeds=seeds, progress=progress
        )
        return open_flow.finish(design, m, routed, tools, progress).install(paths.OVERLAYS)


def main(argv: Sequence[str] | None = None) -> int:
    """Rebuild the stale overlays. One that fails does not keep the others from being built."""
    by_name = {design.stem(m): (design, m) for design, m in shipped_overlays()}
    parser = argparse.ArgumentParser(prog="python -m pynq_ntru.flow.prebuilt")
    parser.add_argument("names", nargs="*", metavar="NAME", help="such as stream-m8 (default: all)")
    parser.add_argument("--force", action="store_true", help="rebuild those that are current too")
    parser.add_argument("--seed", type=int, nargs="+", default=open_flow.SEEDS)
    parser.add_argument("--work", type=Path, metavar="DIR", help="keep each build in DIR/NAME")
    args = parser.parse_args(argv)
    if unknown := [name for name in args.names if name not in by_name]:
        parser.error(f"{unknown[0]} is not shipped; choose from {', '.join(by_name)}")

    status = 0
    for name in args.names or by_name:
        try:
            if not args.force and keep_if_current(*by_name[name]):
                print(f"{name}: up to date", flush=True)
                continue
            build = rebuild(*by_name[name], args.seed, args.work and args.work / name)
            print(f"{name}: {build.fmax_mhz} MHz, {build.luts} LUTs", flush=True)
        except (NtruError, OSError) as error:
            print(f"{name}: {error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
