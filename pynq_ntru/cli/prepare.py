"""`pynq-ntru prepare`: build the notebooks' simulators ahead of time, several at once."""

import argparse
import os
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any

from ..arguments import as_integer
from ..errors import BuildError
from ..hardware.designs import find_design, why_not_compiled
from ..sim.builder import simulator_library, simulator_name
from ..sim.progress import Tick
from ..study.notebook_simulators import NOTEBOOK_SIMULATORS, Simulator
from .streams import tell

_MAX_JOBS = 256
_COMPILERS_EACH = 2  # so that the largest build, which ends last, is not left on one processor


def add_parser(commands: Any) -> None:
    """Add the subcommand."""
    parser = commands.add_parser(
        "prepare",
        help="build every simulator that the notebooks use",
        description="Build every simulator that the notebooks use and the cache lacks, so that no "
        "cell has to wait for a compiler.",
    )
    parser.add_argument(
        "-j", "--jobs", type=int, help="builds at a time (default: one for each processor)"
    )
    parser.set_defaults(run=run)


class _Builds:
    """Builds that share a terminal, and so write whole lines."""

    def __init__(self) -> None:
        self.cancelled = threading.Event()

    def _tick(self) -> None:
        if self.cancelled.is_set():
            raise CancelledError

    @contextmanager
    def _display(self, step: str) -> Iterator[Tick]:
        tell(step)
        yield self._tick

    def build(self, simulator: Simulator) -> None:
        """Make sure that the cache has it."""
        self._tick()
        name, m, trace = simulator
        design = find_design(name)
        simulator_library(design, m, trace=trace, jobs=_COMPILERS_EACH, display=self._display)


def _name(simulator: Simulator) -> str:
    return simulator_name(find_design(simulator.design), simulator.m, simulator.trace)


def _compiles(simulator: Simulator) -> bool:
    if problem := why_not_compiled(find_design(simulator.design)):
        tell(f"Left out: {problem}")
    return not problem


def _as_they_finish(builds: Iterable[Future[None]]) -> Iterator[Future[None]]:
    """In short waits: a signal that another thread took does not wake this one."""
    pending = set(builds)
    while pending:
        finished, pending = wait(pending, timeout=0.2, return_when=FIRST_COMPLETED)
        yield from finished


def run(args: argparse.Namespace) -> int:
    """One build that fails does not keep the others from being made."""
    jobs = len(os.sched_getaffinity(0)) if args.jobs is None else args.jobs
    largest_first = sorted(filter(_compiles, NOTEBOOK_SIMULATORS), key=lambda simulator: -simulator.m)
    builds, began, total = _Builds(), time.monotonic(), len(largest_first)
    ready, failures = 0, []
    with ThreadPoolExecutor(as_integer(jobs, "--jobs", 1, _MAX_JOBS)) as pool:
        try:
            names = {pool.submit(builds.build, each): _name(each) for each in largest_first}
            for finished in _as_they_finish(names):
                try:
                    finished.result()
                except BuildError as error:
                    failures.append(str(error))
                    continue
                ready += 1
                seconds = time.monotonic() - began
                tell(f"{names[finished]} is ready: {ready} of {total} after {seconds:.0f} s")
        finally:
            builds.cancelled.set()
    if failures:
        causes = "\n".join(dict.fromkeys(failures))
        raise BuildError(f"{len(failures)} of {total} simulators were not built: {causes}")
    return 0
