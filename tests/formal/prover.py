"""Runs SymbiYosys, with z3, on a property module of hdl/formal."""

import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from pynq_ntru.hardware.designs import verilog_sources
from pynq_ntru.paths import HDL

FORMAL = HDL / "formal"
TOOLS = Path(sys.executable).parent

_JOB = """\
[options]
mode {mode}
depth {depth}
expect pass,fail,unknown

[engines]
smtbmc --unroll z3

[script]
read_slang -j 1 -I . {options} --top {top} {files}
{cut}
prep -top {top}
memory_map
opt -fast

[files]
{paths}
"""


@dataclass(frozen=True)
class Proof:
    top: str
    modules: tuple[str, ...]
    induction_depth: int
    search_depth: int  # enough to reach each cover and each seeded bug
    cut: str = ""  # a module whose outputs are left free


@dataclass(frozen=True)
class Bug:
    proof: str
    module: str
    right: str
    wrong: str
    breaks: str  # the label of the assertion that must catch it


def run_sby(proof, mode, work, bug=None):
    """Give the verdict, and the log. `mode` is prove, cover or bmc."""
    rules = [path for path in sorted(FORMAL.glob("*.sv")) if not path.stem.endswith("_proof")]
    paths = [*verilog_sources(*proof.modules), *rules, FORMAL / f"{proof.top}.sv"]
    if bug:
        (place,) = (number for number, path in enumerate(paths) if path.stem == bug.module)
        text = paths[place].read_text()
        assert text.count(bug.right) == 1, "the seeded bug no longer fits the RTL"
        paths[place] = work / paths[place].name
        paths[place].write_text(text.replace(bug.right, bug.wrong))

    options = ["-D INVARIANTS"] * (mode == "prove")
    options += [f"--blackboxed-module {proof.cut}"] * bool(proof.cut)
    job = _JOB.format(
        mode=mode,
        depth=proof.induction_depth if mode == "prove" else proof.search_depth,
        options=" ".join(options),
        top=proof.top,
        files=" ".join(path.name for path in paths if path.suffix != ".vh"),
        cut=f"cutpoint t:{proof.cut}" if proof.cut else "",
        paths="\n".join(map(str, paths)),
    )
    (work / "job.sby").write_text(job)
    command = [TOOLS / "yowasp-sby", "-f", "job.sby", "--yosys", TOOLS / "yowasp-yosys"]
    command += ["--smtbmc", TOOLS / "yowasp-yosys-smtbmc"]
    command += ["--witness", TOOLS / "yowasp-yosys-witness"]
    log = subprocess.run(command, cwd=work, capture_output=True, text=True, check=False).stdout
    return re.search(r"DONE \((\w+)", log)[1], log
