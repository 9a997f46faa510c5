"""Records a waveform of the known answer that a design gets wrong."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from ..arguments import as_flag, as_path
from ..atomic import atomic_output
from ..errors import NtruError
from ..hardware.boards import PYNQ_Z2
from ..hardware.designs import Design
from ..outputs import check_output
from ..scratch import scratch_folder
from ..sim.builder import simulator_library
from ..sim.host import SimulatedHost
from . import known_answers
from .designs import NtruDesign, find_design
from .overlay import NtruOverlay

_LOW_CLOCK_MHZ = 50  # which is only a label in simulation


class _TracingHost(SimulatedHost):
    def library(self, design: Design, m: int) -> Path:
        return simulator_library(design, m, trace=True)


class _UncheckedOverlay(NtruOverlay):
    def _check_on_loading(self) -> None:
        pass


def _failure_of(step: Callable[[], object]) -> str | None:
    try:
        step()
    except NtruError as error:
        return str(error).partition(f". {known_answers.HOW_TO_RECORD}")[0]
    return None


def record_failure(
    design: str | NtruDesign,
    path: str | os.PathLike[str],
    *,
    m: int | None = None,
    force: bool = False,
) -> str | None:
    """Simulate the known answers, write a VCD file of the first that fails, and say what was wrong.

    If all are right, it writes nothing and returns None. It replaces a loaded simulated overlay.
    """
    found = find_design(design)
    units, path, force = found.units(m), as_path(path, "path"), as_flag(force, "force")
    check_output(path, force)
    with (
        _UncheckedOverlay.on_host(_TracingHost(PYNQ_Z2), found, units, _LOW_CLOCK_MHZ) as overlay,
        overlay.engine() as engine,
        scratch_folder() as folder,
    ):
        for step in known_answers.steps(engine, found):
            # Each is recorded over the last, since a second try might not fail in the same way.
            overlay.device.fabric.trace(folder / "step.vcd")
            try:
                failure = _failure_of(step)
            finally:
                overlay.device.fabric.trace(None)
            if failure is not None:
                with (
                    (folder / "step.vcd").open("rb") as vcd,
                    atomic_output(path, force=force) as to,
                ):
                    shutil.copyfileobj(vcd, to)
                return failure
    return None
