"""`pynq-ntru selftest`."""

import argparse
from typing import TYPE_CHECKING

from ..errors import ArgumentError, BuildError, OverlayError
from ..hardware.boards import BOARDS, PYNQ_Z2
from ..hardware.catalog import build_command, builds
from ..hardware.designs import DESIGNS, Design, find_design, why_not_compiled
from .streams import STANDARD_OUTPUT, tell

if TYPE_CHECKING:
    from ..drivers.host import Host


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add the subcommand."""
    summary = "check every overlay against software, and write a report"
    parser = commands.add_parser("selftest", help=summary, description=summary)
    parser.add_argument("--design", help="only this design")
    parser.add_argument("--m", type=int, help="only this number of units")
    parser.add_argument(
        "--board", help=f"the board to simulate: {', '.join(BOARDS)} (default: Pynq-Z2)"
    )
    parser.add_argument(
        "-o",
        "--output",
        default="pynq-ntru-selftest.json",
        help="the report (default: %(default)s)",
    )
    parser.add_argument("--force", action="store_true", help="replace an existing report")
    parser.set_defaults(run=run)


def _that_compile(designs: list[Design], *, named: bool) -> list[Design]:
    """A design that this machine cannot simulate has not failed its test."""
    problems = {design: why_not_compiled(design) for design in designs}
    for problem in filter(None, problems.values()):
        if named:
            raise BuildError(problem)
        tell(f"Left out: {problem}")
    return [design for design, problem in problems.items() if not problem]


def _chosen(host: "Host", name: str | None, m: int | None) -> list[tuple[Design, int]]:
    designs = list(DESIGNS.values()) if name is None else [find_design(name)]
    if host.simulated:
        designs = _that_compile(designs, named=name is not None)
    if m is not None and (name is not None or host.simulated):
        fitting = [design for design in designs if m in design.m_range]
        return [(design, design.units(m)) for design in fitting or designs]
    # A simulated Ultra96 has no bitstreams of its own, and runs the same RTL.
    at_hand = builds(PYNQ_Z2 if host.simulated else host.board)
    chosen = [(b.design, b.m) for b in at_hand if b.design in designs and m in (None, b.m)]
    if not chosen:
        command = build_command(host.board, designs[0], designs[0].units(m))
        raise OverlayError(f"there is no such bitstream to test; `{command}` makes one")
    return chosen


def run(args: argparse.Namespace) -> int:
    """Test, and return 1 if anything failed."""
    from ..drivers.host import choose_host
    from ..selftest import run_selftest

    if args.output in STANDARD_OUTPUT:
        raise ArgumentError("the report is rewritten at each step, so -o takes a file, not a pipe")
    host = choose_host(args.board, None)
    overlays = _chosen(host, args.design, args.m)
    where = f"simulated {host.board.name}: RTL, no bitstream" if host.simulated else host.board.name
    print(f"Self-test on a {where}", flush=True)
    passed = run_selftest(
        host, overlays, args.output, force=args.force, announce=lambda line: print(line, flush=True)
    )
    print(f"{'All passed' if passed else 'FAILED'}. The report is in {args.output}")
    return 0 if passed else 1
