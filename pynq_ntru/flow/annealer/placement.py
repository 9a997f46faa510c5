"""Running the annealer: from a netlist to `places.json`, which `hooks/fix_places.py` reads."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from ...process import run_logged
from ..hooks import copy_hooks
from ..tools import NEXTPNR, Toolchain
from .problem import Device, Problem

MOVES_A_CELL = 6000
_SOURCES = ("anneal.cpp", "layout.hpp", "problem.hpp", "sketch.hpp")
# Fused multiplications would round differently, and so place differently, on another processor.
_COMPILE = ("g++", "-O2", "-std=c++17", "-ffp-contract=off", "anneal.cpp", "-o", "anneal")


def anneal(problem: Problem, work: Path, seed: int) -> dict[str, str]:
    """The bel of each cell."""
    for name in _SOURCES:
        shutil.copyfile(Path(__file__).with_name(name), work / name)
    run_logged("g++", _COMPILE, work, "g++.log")
    (work / "problem.txt").write_text(problem.text(), encoding="ascii")
    arguments = ("problem.txt", "places.txt", str(seed), str(MOVES_A_CELL))
    command = [str(work.resolve() / "anneal"), *arguments]
    run_logged("the annealer", command, work, f"seed{seed}.anneal.log")
    return problem.places((work / "places.txt").read_text(encoding="ascii"))


def write_places(design_options: Sequence[str], tools: Toolchain, work: Path, seed: int) -> None:
    """Have nextpnr pack the design that `design_options` name, and place what comes of it."""
    copy_hooks(("list_sites.py", "before_placing.py"), work)
    packing = ("--pre-pack=list_sites.py", "--pack-only", "--write", "packed.json")
    tools.run(NEXTPNR, [*design_options, *packing], work, "packing.log")
    (module,) = json.loads((work / "packed.json").read_bytes())["modules"].values()
    device = Device(**json.loads((work / "sites.json").read_bytes()))
    places = anneal(Problem(module["cells"], device), work, seed)
    (work / "places.json").write_text(json.dumps(places), encoding="utf-8")
