"""A folder of changed Verilog, as a design beside ours."""

import re
import shutil
from pathlib import Path

import pytest
from matplotlib.figure import Figure

import pynq_ntru as ntru
from pynq_ntru.cli.main import main
from pynq_ntru.hardware.boards import PYNQ_Z2
from pynq_ntru.hardware.catalog import require_build
from pynq_ntru.ntru.waveform import record_multiplication
from pynq_ntru.paths import HDL

SUM = "+ {{WIDTH - 1{1'b0}}, negative};"


def changed(folder, name, old, new):
    (source,) = HDL.rglob(name)
    text = source.read_text()
    assert old in text
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(text.replace(old, new))
    return folder


@pytest.fixture
def harmless(tmp_path):
    """The board's top is no part of a simulator, so this one needs no build."""
    return changed(tmp_path / "top", "pynq_z2_top.v", "endmodule", "endmodule // mine")


@pytest.fixture
def wrong_adder(tmp_path):
    """Wrong by one when it subtracts 8191, which only a product mod 8192 has."""
    carry = "+ {{WIDTH - 1{1'b0}}, negative && !(&coefficient)};"
    return changed(tmp_path / "adder", "arithmetic_unit.v", SUM, carry)


@pytest.fixture
def no_carry(tmp_path):
    return changed(tmp_path / "no-carry", "arithmetic_unit.v", SUM, ";")


def test_a_variant_is_swept_saved_and_plotted_beside_ours(harmless, tmp_path):
    table = ntru.sweep(design=["stream", ntru.variant("mine", harmless)], progress=False)
    ours, mine = table.iloc[0], table.iloc[2]
    assert (mine.design, mine.status, mine.cycles) == ("mine", "ok", ours.cycles)
    assert mine.acceleration == ours.acceleration
    assert ours.luts > 0 and mine[["luts", "fmax_mhz", "safe_mhz"]].isna().all()
    assert mine.rtl != ours.rtl and f"{mine.rtl} with the files of top/" in mine.provenance
    ntru.save_sweep(table, tmp_path / "both.csv")
    ax = ntru.plots.acceleration_vs_m(ntru.load_sweep(tmp_path / "both.csv"), Figure().gca())
    labels = ax.get_legend_handles_labels()[1]
    assert {"stream, encrypt", "mine, encrypt", "timing unknown: no bitstream"} <= set(labels)


def test_the_commands_take_one(harmless, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    arguments = "--design lite,stream --variant top/ -o t.csv"
    assert main(["sweep", *arguments.split()]) == 0
    names = ["lite", "lite-top", "stream", "stream-top"]
    assert list(ntru.load_sweep("t.csv").design.unique()) == names
    Path("note").write_bytes(b"hello")
    assert main(["keygen", "-o", "k"]) == 0
    harmless.rename("my rtl (2)")
    assert main(["encrypt", "-k", "k.pub", "--variant", "my rtl (2)", "-o", "sealed", "note"]) == 0
    assert main(["decrypt", "-k", "k.key", "--variant=b=my rtl (2)", "-o", "opened", "sealed"]) == 0
    assert Path("opened").read_bytes() == b"hello"


def test_its_verilog_is_what_runs_and_a_wrong_product_is_located(wrong_adder):
    big, ternary = [5, 6, 8191, 7], [1, -1, 0, 0]  # coefficient 3 is 7 - 8191
    with ntru.NtruOverlay(ntru.variant("mine", wrong_adder), 1) as fpga:
        assert fpga.design == "mine"
        assert list(fpga.multiply(big, [0, 1, 0, 0], q=8192)) == [7, 5, 6, 8191]
        with pytest.raises(ntru.OverlayError) as raised:
            fpga.multiply(big, ternary, q=8192)
        assert "coefficient 3 of the product should be 8, and is 7; 1 of its 4" in str(raised.value)
        assert "record_multiplication" in str(raised.value)
        # These 8,192 mistakes of one cancel in the checksum. Only a full comparison sees them.
        with pytest.raises(ntru.OverlayError, match="1024 of its 1024 are wrong"):
            fpga.multiply([8191] * 1024, [-1] * 8 + [0] * 1016, q=8192)


def test_a_wrong_result_with_a_users_key_is_not_described(harmless):
    keys = ntru.generate_keypair()
    with ntru.NtruOverlay(ntru.variant("mine", harmless)) as fpga:
        ciphertext = ntru.encrypt(b"secret", keys.public, overlay=fpga)
        fpga.device.fabric.faults.flip_result_bit = 3
        with pytest.raises(ntru.OverlayError, match="wrong result") as raised:
            ntru.decrypt(ciphertext, keys, overlay=fpga)
    assert not re.search(r"\d", str(raised.value))


@pytest.mark.long
def test_a_wrong_adder_fails_its_rows_and_is_recorded(no_carry, tmp_path, capsys):
    mine = ntru.variant("mine", no_carry)
    with pytest.warns(UserWarning, match="rows failed"):
        table = ntru.sweep(design=[mine, "stream"], m=2, progress=False)
    assert list(table.status) == ["failed", "failed", "ok", "ok"]
    found = re.search(r"coefficient 0 of the product should be (\d+), and is (\d+)", table.note[0])
    assert found and found[1] != found[2] and "pynq-ntru waveform" in table.note[0]

    vcd = tmp_path / "wrong.vcd"
    assert main(["waveform", "--variant", str(no_carry), "--m", "2", "-o", str(vcd)]) == 1
    assert found[0] in capsys.readouterr().out and " accumulator " in vcd.read_text()
    wave = record_multiplication([1, 2, 3], [0, 1, -1], 2, design=mine)
    assert list(wave.product) == [0, 2045, 0]  # each subtraction is one short
    assert wave.mistake.startswith("coefficient 0 of the product should be 1, and is 0")


@pytest.mark.long
def test_nothing_is_recorded_of_a_right_design(tmp_path):
    assert ntru.record_failure("stream", tmp_path / "none.vcd", m=4) is None
    assert not list(tmp_path.iterdir())


@pytest.mark.long
def test_a_wrong_hash_is_located_in_the_ciphertext(tmp_path):
    folder = changed(tmp_path / "hash", "sha1_core.v", "67452301", "67452300")
    with pytest.raises(ntru.OverlayError, match=r"byte \d+ of it should be \d+, and is \d+"):
        ntru.NtruOverlay(ntru.variant("mine", folder, "sves"), 4)


def test_files_are_found_in_subfolders_and_hidden_copies_are_not(harmless, tmp_path):
    tree = shutil.copytree(HDL, tmp_path / "hdl")
    with pytest.warns(UserWarning, match="copy does not differ from lite"):
        ntru.variant("copy", tree, "Lite")
    shutil.copy(harmless / "pynq_z2_top.v", tree / "boards")
    shutil.copytree(tree / "boards", tree / ".ipynb_checkpoints")
    (tree / "arithmetic_units.v").write_text("")
    with pytest.warns(UserWarning) as warned:
        ntru.variant("copy", tree)
    assert [str(each.message) for each in warned] == ["copy does not use arithmetic_units.v"]
    shutil.copy(harmless / "pynq_z2_top.v", tree)
    with pytest.raises(ntru.ArgumentError, match="have the same name"):
        ntru.variant("copy", tree)


def test_what_is_no_variant_is_refused(harmless, tmp_path):
    (tmp_path / "empty").mkdir()
    for name, folder, cause in [
        ("Stream", harmless, "a name of its own"),
        ("../up", harmless, "name is up to 40 letters"),
        ("mine", tmp_path / "missing", "there is no folder"),
        ("mine", tmp_path / "empty", "has no file that stream is made of"),
    ]:
        with pytest.raises(ntru.NtruError, match=cause):
            ntru.variant(name, folder)
    twins = [ntru.variant("mine", harmless, design) for design in ("lite", "stream")]
    with pytest.raises(ntru.ArgumentError, match="two variants named mine"):
        ntru.sweep(design=twins)


def test_a_board_never_loads_our_bitstream_in_its_name(harmless):
    with pytest.raises(ntru.OverlayError, match="runs only in simulation"):
        require_build(PYNQ_Z2, ntru.variant("mine", harmless), 8)


def test_verilog_that_does_not_compile_is_named(tmp_path):
    folder = changed(tmp_path / "typo", "arithmetic_unit.v", SUM, "+ ;")
    with pytest.raises(ntru.BuildError, match=r"arithmetic_unit.v:\d+"):
        ntru.NtruOverlay(ntru.variant("mine", folder))
