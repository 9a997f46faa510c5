"""`pynq-ntru build`: make a bitstream, or install one that was made elsewhere."""

from __future__ import annotations

import argparse
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..arguments import as_integer, look_up
from ..errors import ArgumentError, OverlayError
from ..hardware.boards import BOARDS, PYNQ_Z2, Board, find_board
from ..hardware.designs import DESIGNS, Design, find_design
from .options import folder_name, megahertz
from .parser import note_unused

if TYPE_CHECKING:
    from ..flow.bundle import Bundle
    from ..flow.process import Progress
    from ..flow.routing import Routed
    from ..hardware.catalog import Build

FLOWS = {name: name for name in ("open", "vivado")}
MIN_CLOCK_MHZ, MAX_CLOCK_MHZ = 10, 500
_OF_A_BUILD = ("design", "m", "flow", "clock_mhz", "seed", "work")


def add_parser(commands: Any) -> None:
    parser = commands.add_parser(
        "build",
        help="make a bitstream for any M",
        description="Make a bitstream, and install it where NtruOverlay finds it.",
    )
    add = parser.add_argument
    add("--design", default="stream", help=f"{', '.join(DESIGNS)} (default: stream)")
    add("-m", "--m", type=int, help="number of arithmetic units (default: the design's own)")
    add("--board", default=PYNQ_Z2.name, help=f"{', '.join(BOARDS)} (default: %(default)s)")
    add("--flow", help="open (the default where it reaches the board's part) or vivado")
    add("--clock-mhz", type=megahertz, metavar="MHZ", help="the clock that timing must meet")
    add(
        "--seed",
        type=int,
        nargs="+",
        action="extend",
        help="open flow: the placements to try (default: 1 to 5)",
    )
    add(
        "-o",
        "--output",
        type=folder_name,
        metavar="DIR",
        help="also write files to carry to a board",
    )
    add("--force", action="store_true", help="replace files in the --output folder")
    add(
        "--work",
        type=folder_name,
        metavar="DIR",
        help="build in DIR, and keep its logs and netlists",
    )
    instead = parser.add_argument_group("instead of a whole build").add_mutually_exclusive_group()
    add = instead.add_argument
    add("--route-only", action="store_true", help="open flow: stop at the timing report")
    add(
        "--install",
        type=folder_name,
        metavar="DIR",
        help="take in what --output or Vivado left in DIR",
    )
    add(
        "--package-ip",
        type=folder_name,
        metavar="DIR",
        help="package the cores as Vivado IP in DIR",
    )
    add("--setup-tools", action="store_true", help="fetch the open flow's tools (about 900 MB)")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    if args.setup_tools:
        from ..flow.tools import set_up_tree

        note_unused(args, [*_OF_A_BUILD, "board", "output", "force"], "with --setup-tools")
        print(f"The open flow's tools are in {set_up_tree()}")
    elif args.package_ip:
        note_unused(args, [*_OF_A_BUILD, "output", "force"], "with --package-ip")
        _package_ip(args.package_ip, find_board(args.board))
    elif args.install:
        note_unused(args, [*_OF_A_BUILD, "board"], "with --install")
        _install(args)
    else:
        _build(args)
    return 0


def _install(args: argparse.Namespace) -> None:
    from ..flow.results import read_results
    from ..hardware.catalog import why_not_loaded

    bundles = read_results(args.install)
    for bundle in bundles:
        if bundle.build.unchecked:
            raise OverlayError(why_not_loaded(bundle.build))
    for bundle in bundles:
        _deliver(bundle, args)


def _build(args: argparse.Namespace) -> None:
    from ..flow.bundle import export_paths
    from ..flow.process import timed_progress
    from ..hardware.catalog import read_manifest, user_folder

    board, design = find_board(args.board).build_target, find_design(args.design)
    m = design.units(args.m)
    flow = look_up(FLOWS, board.flow if args.flow is None else args.flow, "flow")
    if flow == "open" and board.flow != "open":
        raise ArgumentError(f"no open flow reaches the {board.name}'s part; use --flow vivado")
    if flow == "vivado" and (args.seed or args.route_only):
        raise ArgumentError("--seed and --route-only belong to the open flow")
    if args.route_only and args.output:
        raise ArgumentError("--route-only makes no bitstream for --output to hold")
    if args.clock_mhz is not None and not MIN_CLOCK_MHZ <= args.clock_mhz <= MAX_CLOCK_MHZ:
        raise ArgumentError(f"--clock-mhz must be from {MIN_CLOCK_MHZ} to {MAX_CLOCK_MHZ}")
    # Whatever would keep the result from being stored should fail now, not minutes later.
    read_manifest(user_folder())
    if args.output:
        export_paths(args.output, design.stem(m), force=args.force)
        if args.work and args.output.resolve() == args.work.resolve():
            raise ArgumentError("--output and --work need different folders")

    if flow == "open":
        _build_open(design, m, args, timed_progress())
    else:
        _build_vivado(board, design, m, args, timed_progress())


def _build_open(design: Design, m: int, args: argparse.Namespace, progress: Progress) -> None:
    from ..flow import open_flow
    from ..flow.process import work_folder
    from ..flow.tools import find_toolchain

    seeds = [as_integer(seed, "a seed", 1, 2**31 - 1) for seed in args.seed or open_flow.SEEDS]
    tools = find_toolchain()
    with work_folder(args.work) as work:
        routed = open_flow.route(
            design,
            m,
            work,
            tools,
            clock_mhz=args.clock_mhz,
            seeds=seeds,
            progress=progress,
            rehearse=not args.route_only,
        )
        print(f"Critical path:\n{routed.critical_path}")
        if args.route_only:
            _report(f"{design.stem(m)}, routed", routed)
        else:
            _deliver(open_flow.finish(design, m, routed, tools, progress), args)


def _build_vivado(
    board: Board, design: Design, m: int, args: argparse.Namespace, progress: Progress
) -> None:
    from ..flow import vivado
    from ..flow.process import claim_folder, work_folder

    if vivado.is_installed():
        with work_folder(args.work) as work:
            script = vivado.write_project(board, design, m, work, args.clock_mhz)
            progress(f"running Vivado; its log is {work / vivado.LOG}")
            vivado.run_script(script)
            _deliver(vivado.read_result(work), args)
        return
    note_unused(args, ["output"], "until Vivado has run; give it to --install")
    folder = args.work or Path(f"{board.name}-{design.stem(m)}")
    claim_folder(folder)
    _explain(vivado.write_project(board, design, m, folder, args.clock_mhz))
    print(f"Then, here or on the board:\n  pynq-ntru build --install {shlex.quote(str(folder))}")


def _package_ip(folder: Path, board: Board) -> None:
    from ..flow import vivado
    from ..flow.process import claim_folder

    claim_folder(folder)
    script = vivado.write_ip_project(board, folder)
    if vivado.is_installed():
        vivado.run_script(script)
    else:
        _explain(script)
    print(f"Add {folder / 'ip'} to your project's IP repositories.")


def _explain(script: Path) -> None:
    from ..flow.vivado import BATCH_COMMAND

    print(f"Vivado is not on PATH, so nothing is built yet. {script.parent} holds all it needs.")
    print("Where Vivado is, run:")
    folder = shlex.quote(str(script.parent.resolve()))
    print(f"  (cd {folder} && {shlex.join([*BATCH_COMMAND, script.name])})")


def _deliver(bundle: Bundle, args: argparse.Namespace) -> None:
    from ..hardware.catalog import find_build, user_folder

    build = bundle.install(user_folder())
    _report(f"{build.stem} for {build.board.name}", build)
    if build.check:
        print(f"  proved           {build.check.proved}")
        print(f"  ran              {build.check.known_answers}")
    print(f"Installed in {build.xz_path.parent}")
    if find_build(build.board, build.design, build.m) == build:
        print(f'Load it with NtruOverlay("{build.design.name}", m={build.m}).')
    else:
        print("Its Verilog is not this release's, so the prebuilt overlay stays in use.")
    if args.output:
        bundle.export(args.output, force=args.force)
        folder = shlex.quote(args.output.resolve().name)
        print(f"Copy {args.output} to the board, and there: pynq-ntru build --install {folder}")


def _report(title: str, result: Build | Routed) -> None:
    seed = "" if result.seed is None else f" (seed {result.seed})"
    wires = f" (and {result.route_throughs:,} used as wires)" if result.route_throughs else ""
    print(title)
    print(f"  reported clock   {result.fmax_mhz:.1f} MHz{seed}")
    print(f"  LUTs             {result.luts:,}{wires}")
    print(f"  flip-flops       {result.ffs:,}")
    print(f"  block RAM tiles  {result.bram_tiles:g}")
