"""`pynq-ntru build` and `list`, as far as they go without the FPGA tools."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from pynq_ntru import paths
from pynq_ntru.cli.main import main
from pynq_ntru.errors import BuildError
from pynq_ntru.flow import tools
from pynq_ntru.flow.bitfile import BitFile
from pynq_ntru.flow.bitstream import GENERATOR
from pynq_ntru.flow.process import work_folder
from pynq_ntru.hardware import catalog
from pynq_ntru.hardware.boards import PYNQ_Z2
from pynq_ntru.hardware.designs import DESIGNS
from pynq_ntru.process import run_logged
from tests.flow.samples import sample_bundle

pytestmark = pytest.mark.usefixtures("home")


def add_programs(folder, names, script="exit 0"):
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)


def make_tree(tree):
    add_programs(tree / "usr/bin", tools.PROGRAMS)
    (tree / "usr/share/prjxray/database/zynq7").mkdir(parents=True)
    return tree


@pytest.fixture
def programs(home, monkeypatch):
    """The one folder on PATH."""
    add_programs(home / "bin", [])
    (home / "bin/tar").symlink_to(shutil.which("tar"))
    monkeypatch.setenv("PATH", str(home / "bin"))
    return home / "bin"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--design fast", "unknown design 'fast'"),
        ("--m 0", "m must be from 1"),
        ("--board ZCU111", "unknown board"),
        ("--flow ise", "unknown flow"),
        ("--board Ultra96 --flow open", "no open flow reaches"),
        ("--flow vivado --seed 3", "belong to the open flow"),
        ("--clock-mhz nan", "--clock-mhz must be"),
        ("--clock-mhz 0", "--clock-mhz must be"),
        ("--seed -1", "a seed must be"),
        ("--route-only -o out", "makes no bitstream"),
        ("--work out -o out", "different folders"),
        ("-o notes.txt", "is a file"),
        ("--board Ultra96 --work .", "holds other files"),
        ("--package-ip notes.txt", "holds other files"),
        ("--install nowhere", "does not exist"),
        ("--install .", "holds no build"),
        ("--m 12", "not found in PATH; `pynq-ntru build --setup-tools`"),
        ("--setup-tools", "sudo apt install mmdebstrap"),
    ],
)
def test_what_cannot_be_built_is_refused_at_once(programs, capsys, options, cause):
    Path("notes.txt").write_text("mine")
    assert main(["build", *options.split()]) == 1
    assert cause in capsys.readouterr().err
    assert [path.name for path in Path().iterdir()] == ["notes.txt"]


def test_tools_are_taken_from_a_named_tree_then_path_then_the_default_tree(
    home, programs, monkeypatch
):
    default = make_tree(paths.data_dir() / "tools")
    with pytest.raises(BuildError, match="apt install bubblewrap"):
        tools.find_toolchain()
    add_programs(programs, ["bwrap"])
    assert tools.find_toolchain().tree == default

    add_programs(programs, tools.PROGRAMS)
    monkeypatch.setenv("XRAY_DATABASE_DIR", str(default / "usr/share/prjxray/database"))
    assert tools.find_toolchain().tree is None

    monkeypatch.setenv("PYNQ_NTRU_TOOLS", str(make_tree(home / "named")))
    assert tools.find_toolchain().tree == home / "named"
    (home / "named/usr/bin/bitread").unlink()
    with pytest.raises(BuildError, match=r"needs bitread, not found in .*named"):
        tools.find_toolchain()


@pytest.mark.parametrize("setting", ["", 'Acquire::Check-Valid-Until "false";'])
def test_the_tree_gets_the_hosts_apt_setting_and_no_other(home, programs, setting):
    fetch = f'printf "%s\\n" "$@" > {home}/arguments; tar -c -C {make_tree(home / "debian")} .'
    add_programs(programs, ["mmdebstrap", "bwrap"], fetch)
    add_programs(programs, ["apt-config"], f"echo '{setting}'")
    assert main(["build", "--setup-tools"]) == 0
    assert tools.find_toolchain().tree == paths.data_dir() / "tools"
    options = [word for word in (home / "arguments").read_text().splitlines() if "aptopt" in word]
    assert options == ([f"--aptopt={setting}"] if setting else [])


def test_a_failed_fetch_leaves_no_tree(programs, capsys):
    add_programs(programs, ["mmdebstrap", "bwrap", "apt-config"], "exit 1")
    assert main(["build", "--setup-tools"]) == 1
    assert "could not fetch" in capsys.readouterr().err
    assert list(paths.data_dir().iterdir()) == []


def test_a_temporary_folder_stays_only_after_a_failure(home):
    with work_folder(None) as work:
        run_logged("tool", [sys.executable, "-c", ""], work, "log")
    with pytest.raises(KeyboardInterrupt), work_folder(None):
        raise KeyboardInterrupt
    assert list((home / "scratch").iterdir()) == []

    failing = [sys.executable, "-c", "print('chatter\\nERROR: no room\\nbye'); exit(3)"]
    with pytest.raises(BuildError) as failure, work_folder(None) as work:
        run_logged("tool", failing, work, "log")
    assert str(failure.value).splitlines() == [
        "tool failed with status 3:",
        "  ERROR: no room",
        f"The logs are in {work}",
    ]
    assert "chatter" in (work / "log").read_text()


def test_two_builds_cannot_share_a_work_folder():
    with work_folder(Path("w")), pytest.raises(BuildError, match="another build is running in w"):
        work_folder(Path("w")).__enter__()
    with work_folder(Path("w")) as work:
        assert work.is_dir()


@pytest.mark.parametrize("named", ["", "stream-m12.bit"])
def test_a_build_is_carried_to_a_board(capsys, named):
    bundle = sample_bundle()
    bundle.export(Path("usb stick"))
    assert main(["build", "--install", str(Path("usb stick", named))]) == 0
    assert 'NtruOverlay("stream", m=12)' in capsys.readouterr().out
    build = catalog.require_build(PYNQ_Z2, DESIGNS["stream"], 12)
    assert catalog.read_files(build) == (bundle.bit, bundle.hwh)


def test_an_unchecked_build_is_not_taken_in(capsys):
    sample_bundle(m=11).export(Path("old"))
    sample_bundle(check=None).export(Path("old"))
    assert main(["build", "--install", "old"]) == 1
    assert "its bits were never checked" in capsys.readouterr().err
    assert catalog.read_manifest(catalog.user_folder()) == []

    sample_bundle(check=None).install(catalog.user_folder())
    assert main(["list"]) == 0
    assert "your build (open flow), unchecked and so never loaded" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("nowhere.bit", "cannot read nowhere.bit"),
        (".", "Is a directory"),
        ("notes.txt", "notes.txt: not a Xilinx .bit file"),
        ("notes.xz", "notes.xz: Input format not supported"),
        ("vivado.bit", "was not made by pynq-ntru's open flow"),
        ("future.bit", "unknown design 'future'"),
        (" Stream-M8 ", "`pynq-ntru build --setup-tools`"),
        ("Ours.BIT.XZ", "`pynq-ntru build --setup-tools`"),
    ],
)
def test_what_cannot_be_checked_is_refused_at_once(programs, capsys, name, cause):
    for file in ("notes.txt", "notes.xz"):
        Path(file).write_text("not a bitstream, and long enough for xz to see it")
    Path("vivado.bit").write_bytes(sample_bundle().bit)
    Path("future.bit").write_bytes(BitFile(f"future-m1;{GENERATOR}", "", "", "", b"").to_bytes())
    shutil.copy(paths.OVERLAYS / "Pynq-Z2/lite-m1.bit.xz", "Ours.BIT.XZ")
    assert main(["check", name]) == 1
    assert cause in capsys.readouterr().err


def test_an_export_is_not_overwritten_unasked(capsys):
    sample_bundle().export(Path("out"))
    assert main(["build", "--m", "12", "-o", "out"]) == 1
    assert "exists already; use --force" in capsys.readouterr().err


@pytest.mark.parametrize("suffix", [".bit", ".hwh", ".json"])
def test_a_build_damaged_on_the_way_is_refused(capsys, suffix):
    sample_bundle().export(Path("out"))
    path = Path("out/stream-m12").with_suffix(suffix)
    path.write_bytes(path.read_bytes()[:-3])
    assert main(["build", "--install", "out"]) == 1
    assert path.name in capsys.readouterr().err
    assert catalog.read_manifest(catalog.user_folder()) == []


def test_list_shows_where_each_build_is_from(home, monkeypatch, capsys):
    monkeypatch.setattr(paths, "OVERLAYS", home / "prebuilt")
    sample_bundle("lite", 8).install(paths.OVERLAYS)
    sample_bundle(m=12).install(catalog.user_folder())
    sample_bundle(m=13, sources_sha256="").install(catalog.user_folder())
    assert main(["list"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[1:4] == [
        "Pynq-Z2 lite 8 171.5 1,234 2,345 4.5 prebuilt",
        "Pynq-Z2 stream 12 171.5 1,234 2,345 4.5 your build (open flow)",
        "Pynq-Z2 stream 13 171.5 1,234 2,345 4.5 your build (open flow), from other Verilog",
    ]
    assert "no bitstream for Ultra96" in lines[-1] and "--board Ultra96" in lines[-1]

    assert main(["list", "--design", "LITE", "--board", "pynq-z2", "--json"]) == 0
    assert [(e["m"], e["prebuilt"]) for e in json.loads(capsys.readouterr().out)] == [(8, True)]
