"""The Vivado flow, with its Tcl run by tclsh against stand-ins for Vivado's commands."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from pynq_ntru.cli.main import main
from pynq_ntru.errors import BuildError
from pynq_ntru.flow import vivado
from pynq_ntru.flow.bitfile import BitFile
from pynq_ntru.hardware import catalog
from pynq_ntru.hardware.boards import KV260, PYNQ_Z2, ULTRA96, ZCU104, ZEDBOARD
from pynq_ntru.hardware.designs import DESIGNS, ip_cores
from pynq_ntru.hardware.hwh import render_hwh

STAND_IN = Path(__file__).parent / "vivado_stand_in"
AWKWARD = 'my {odd} $HOME [exit] "folder" \''
pytestmark = pytest.mark.usefixtures("home")


@pytest.fixture
def with_vivado(monkeypatch):
    monkeypatch.setenv("PATH", f"{STAND_IN}{os.pathsep}{os.environ['PATH']}")


@pytest.fixture
def without_vivado(monkeypatch):
    monkeypatch.setattr(vivado, "is_installed", lambda: False)


def notes(folder):
    lines = Path(folder, vivado.LOG).read_text().splitlines()
    return {line.removeprefix("NOTE ") for line in lines}


@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
@pytest.mark.parametrize(
    ("board", "name", "control", "memory", "base"),
    [
        (PYNQ_Z2, "pynq z2", "M_AXI_GP0", "S_AXI_HP0", "0x40000000"),
        (ULTRA96, "Ultra96-V2", "M_AXI_HPM0_FPD", "S_AXI_HP0_FPD", "0xA0000000"),
        (KV260, "kria kv260", "M_AXI_HPM0_FPD", "S_AXI_HP0_FPD", "0xA0000000"),
        (ZCU104, "zcu104", "M_AXI_HPM0_FPD", "S_AXI_HP0_FPD", "0xA0000000"),
    ],
    ids=["Pynq-Z2", "Ultra96", "KV260", "ZCU104"],
)
def test_a_batch_run_is_installed(with_vivado, design, board, name, control, memory, base):
    m = 12 if 12 in design.m_range else design.m_range[0]
    options = ["--board", name, "--design", design.name, "--m", str(m), "--work", AWKWARD]
    assert main(["build", "--flow", "Vivado", *options]) == 0

    found = notes(AWKWARD)
    assert {
        f"set cell:ntru CONFIG.M {m}",
        f"bus processor/{control} control_bus/S00_AXI",
        "bus control_bus/M00_AXI ntru/s_axi",
        f"map processor/Data ntru/s_axi/reg0 {base} 0x00010000",
        "net resets/peripheral_aresetn ntru/aresetn",
    } <= found
    dma = {
        f"bus memory_bus/M00_AXI processor/{memory}",
        "set bus_parameter:m_axi.PROTOCOL value AXI3",
    }
    assert dma & found == (dma if design.has_dma else set())
    assert any(note.startswith("map ntru/m_axi") for note in found) == design.has_dma

    build = catalog.require_build(board, design, m)
    assert (build.flow, build.tools, build.stale) == ("vivado", {"vivado": "2022.1"}, False)
    assert (build.fmax_mhz, build.luts, build.ffs, build.bram_tiles) == (200, 2100, 3200, 4.5)
    bit = catalog.unpack(build)
    assert BitFile.parse(bit.read_bytes()).data == b"data"
    assert bit.with_suffix(".hwh").read_text() == render_hwh(board, design, m)


def test_a_board_that_takes_anothers_bitstreams_builds_for_that_one(with_vivado):
    assert main(["build", "--flow", "vivado", "--board", "zedboard", "--m", "12"]) == 0
    build = catalog.require_build(ZEDBOARD, DESIGNS["stream"], 12)
    assert build == catalog.require_build(PYNQ_Z2, DESIGNS["stream"], 12)
    assert BitFile.parse(catalog.read_files(build)[0]).part == "7z020clg400"


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"SETUP_SLACK": "-0.001"}, "timing is missed"),
        ({"HOLD_SLACK": "-0.2"}, "timing is missed"),
        ({"PROGRESS": "40%", "STATUS": "place_design ERROR"}, "did not finish: place_design"),
    ],
)
def test_a_failed_run_installs_nothing(with_vivado, monkeypatch, capsys, setting, cause):
    for name, value in setting.items():
        monkeypatch.setenv(name, value)
    assert main(["build", "--board", "Ultra96"]) == 1
    error = capsys.readouterr().err
    assert cause in error
    assert Path(error.split("The logs are in ")[1].strip(), vivado.LOG).exists()
    assert catalog.builds(ULTRA96) == []


def test_without_vivado_the_printed_commands_finish_the_job(with_vivado, without_vivado, capsys):
    assert main(["build", "--board", "ultra96", "--clock-mhz", "250", "--work", AWKWARD]) == 0
    run, install = [line for line in capsys.readouterr().out.splitlines() if line.startswith("  ")]
    assert main(["build", "--install", AWKWARD]) == 1
    assert "Vivado has not finished" in capsys.readouterr().err

    output = subprocess.run(run, shell=True, capture_output=True, text=True, check=True).stdout
    assert "CONFIG.PSU__CRL_APB__PL0_REF_CTRL__FREQMHZ 250" in output
    words = subprocess.check_output(f"printf '%s\\n' {install}", shell=True, text=True)
    assert main(words.splitlines()[1:]) == 0
    assert [build.stem for build in catalog.builds(ULTRA96)] == ["stream-m8"]


def test_a_project_can_be_moved_and_run_from_elsewhere(with_vivado, without_vivado):
    assert main(["build", "--board", "Ultra96-v1", "--design", "lite"]) == 0
    moved = Path(shutil.move("Ultra96-lite-m8", AWKWARD))
    subprocess.run([*vivado.BATCH_COMMAND, moved / vivado.SCRIPT], check=True, capture_output=True)
    assert vivado.read_result(moved).build.stem == "lite-m8"


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("overlay.bit", lambda data: data[:-1], "not as long as"),
        ("overlay.bit", lambda data: data.replace(b"xczu3eg", b"xczu9eg"), "not the Ultra96"),
        ("utilization.rpt", lambda data: b"", "no count of luts"),
        ("result.json", lambda data: b"[]", "cannot use Vivado's results"),
    ],
)
def test_damaged_results_are_refused(with_vivado, capsys, name, damage, cause):
    assert main(["build", "--board", "Ultra96", "--work", "w"]) == 0
    Path("w", name).write_bytes(damage(Path("w", name).read_bytes()))
    assert main(["build", "--install", "w"]) == 1
    assert cause in capsys.readouterr().err


def test_the_cores_are_packaged(with_vivado):
    assert main(["build", "--package-ip", AWKWARD]) == 0
    assert {note for note in notes(AWKWARD) if note.startswith("packaged")} == {
        "packaged pynq-ntru:ip:ntru_lite:1.0 s_axi",
        "packaged pynq-ntru:ip:ntru_axis:1.0 s_axi s_axis m_axis",
        "packaged pynq-ntru:ip:ntru_sves:1.0 s_axi m_axi",
        "packaged pynq-ntru:ip:ntru_pqc:1.0 PDI SDI RDI DO",
    }


@pytest.mark.parametrize("module", ip_cores())
def test_a_core_elaborates_from_the_files_that_are_packaged(module):
    script = vivado.write_ip_project(PYNQ_Z2, Path.cwd()).read_text()
    files = re.search(rf":{module}:.*?\{{\n(.*?)\}}", script, re.DOTALL)[1].split()
    subprocess.run(["iverilog", "-g2005", "-tnull", "-s", module, *files], check=True)


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("RDI T", "RND T", "did not infer the interface RDI"),
        ("DO TLAST", "DO LAST", "has no LAST"),
        ("DO TLAST", "PDI TLAST", "PDI runs both ways"),
        ("axis:1.0 SDI TREADY", "axi:1.0 SDI TREADY", "SDI has no TREADY"),
    ],
)
def test_a_mislabelled_stream_is_caught(with_vivado, right, wrong, cause):
    script, top = vivado.write_ip_project(PYNQ_Z2, Path.cwd()), Path("hdl/ntru_pqc.v")
    top.write_text(top.read_text().replace(right, wrong))
    with pytest.raises(BuildError, match=cause):
        vivado.run_script(script)


@pytest.mark.parametrize(
    ("file", "right", "wrong", "cause"),
    [
        ("implement.tcl", "-to_step", "-upto", "launch_runs has no option -upto"),
        ("block_design.tcl", "PSU__USE__M_AXI_GP1", "PSU_USE_M_AXI_GP1", "has no property"),
        ("block_design.tcl", "M_AXI_GP2 0", "M_AXI_GP2 1", "maxihpm0_lpd_aclk is not connected"),
        ("block_design.tcl", "saxihp0_fpd", "saxihp1_fpd", "nothing matches"),
        ("hdl/dma_shell.v", "endmodule", '`include "a.vh"\nendmodule', "is not in the project"),
    ],
)
def test_the_stand_ins_catch_mistakes(with_vivado, file, right, wrong, cause):
    script = vivado.write_project(ULTRA96, DESIGNS["stream"], 8, Path.cwd())
    Path(file).write_text(Path(file).read_text().replace(right, wrong))
    with pytest.raises(BuildError, match=cause):
        vivado.run_script(script)
