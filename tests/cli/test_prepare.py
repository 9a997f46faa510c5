"""Simulators built ahead of time, and what a build shows."""

import sys
import threading
from pathlib import Path

import nbformat
from filelock import FileLock
from nbclient import NotebookClient

from pynq_ntru.cli.main import main
from pynq_ntru.hardware.designs import DESIGNS, find_design
from pynq_ntru.sim import builder
from pynq_ntru.study.notebook_simulators import NOTEBOOK_SIMULATORS
from tests.cli.test_nothing_is_left import eventually
from tests.sim.listed import ONLY_LISTED_SIMULATORS

LITE = DESIGNS["lite"]


def builds():
    return len(Path("pids").read_text().splitlines()) if Path("pids").exists() else 0


def test_all_are_built_side_by_side_and_once(cold_cache, capsys):
    Path("slow").touch()
    overlap = threading.Thread(
        target=lambda: (eventually(lambda: builds() == 3), Path("slow").unlink())
    )
    overlap.start()
    assert main(["prepare", "--jobs", "3"]) == 0
    overlap.join()
    out, said = capsys.readouterr()
    slow = [line for line in said.splitlines() if "minutes" in line]
    assert out == "" and any("M=443" in line for line in slow) and len(slow) < 3
    for name, m, trace in NOTEBOOK_SIMULATORS:
        builder.simulator_library(find_design(name), m, trace=trace)
    assert builds() == len(NOTEBOOK_SIMULATORS)


def test_a_missing_tool_is_told_once(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["prepare"]) == 1
    assert capsys.readouterr().err.count("sudo apt install verilator") == 1


def test_a_wait_for_another_build_is_shown(cold_cache, capsys):
    library = builder.simulator_library(LITE, 8)
    waiter = threading.Thread(target=builder.simulator_library, args=(LITE, 8))
    with FileLock(library.with_name("lock")):
        waiter.start()
        eventually(lambda: "Waiting for another process" in capsys.readouterr().err)
    waiter.join()
    assert builds() == 1


def test_a_program_without_standard_error_is_shown_nothing(cold_cache, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    builder.simulator_library(LITE, 8)
    assert (builds(), capsys.readouterr().out) == (1, "")


def test_a_notebook_gets_one_plain_line_and_only_listed_simulators(cold_cache):
    imports = "from pynq_ntru.sim import builder; from pynq_ntru.hardware.designs import DESIGNS"
    sources = [f"{imports}\n_ = builder.simulator_library(DESIGNS['lite'], {m})" for m in (8, 7)]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    setup = f"--IPKernelApp.code_to_run={ONLY_LISTED_SIMULATORS}"
    NotebookClient(notebook, allow_errors=True, extra_arguments=[setup]).execute()
    (shown,), (refused,) = (cell.outputs for cell in notebook.cells)
    assert (shown.output_type, shown.metadata) == ("display_data", {"pynq_ntru": "progress"})
    assert "simulator for lite, M=8, once: done in" in shown.data["text/plain"]
    assert "add lite-m7 to" in refused.evalue
