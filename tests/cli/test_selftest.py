import json

import pytest

from pynq_ntru import selftest
from pynq_ntru.cli.main import main
from pynq_ntru.hardware.designs import DESIGNS, shipped_overlays
from pynq_ntru.ntru.batches import Decryption
from tests.common import run_python

ONE = ["selftest", "--design", "stream", "--m", "8"]


@pytest.fixture(autouse=True)
def report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "pynq-ntru-selftest.json"


def test_report_says_that_it_is_simulated(report, capsys):
    assert main(ONE) == 0
    written = json.loads(report.read_text())
    (overlay,) = written["overlays"]
    assert (written["simulated"], overlay["result"]) == (True, "passed")
    names = {check["params"] for check in overlay["checks"]}
    assert len(names) == 12 + 2 + 4
    assert {"EES401EP1", "ntru-pke-743", "ntruhrss701"} <= names
    assert "simulated Pynq-Z2" in capsys.readouterr().out


def test_every_prebuilt_overlay_is_tried(report, monkeypatch):
    passed = {"result": "passed", "problem": None, "checks": []}
    monkeypatch.setattr(selftest, "_test_overlay", lambda *_: passed)
    assert main(["selftest"]) == 0
    tried = [(each["design"], each["m"]) for each in json.loads(report.read_text())["overlays"]]
    assert tried == [(design.name, m) for design, m in shipped_overlays()]


@pytest.mark.parametrize(("design", "checks"), [("ntt", 5 + 11), ("ntt-hls", 5 + 11), ("mlkem", 3)])
def test_every_ring_and_set_of_a_lattice_design_is_tried(design, checks, report):
    assert main(["selftest", "--design", design, "--m", str(DESIGNS[design].default_m)]) == 0
    (overlay,) = json.loads(report.read_text())["overlays"]
    assert (overlay["result"], len(overlay["checks"])) == ("passed", checks)


def test_wrong_result_fails(report, monkeypatch):
    decrypt = Decryption.run
    monkeypatch.setattr(Decryption, "run", lambda *given: decrypt(*given)[::-1])
    assert main(ONE) == 1
    assert "another message" in json.loads(report.read_text())["overlays"][0]["problem"]


def test_report_names_the_overlay_that_never_returned(report, monkeypatch):
    def freeze(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(selftest, "_test_overlay", freeze)
    assert main(ONE) == 130
    assert json.loads(report.read_text())["overlays"][0]["result"] == "started"


def test_without_libntru_nothing_is_loaded_or_written(report, monkeypatch):
    monkeypatch.setenv("PYNQ_NTRU_LIBNTRU", "/nowhere")
    code = f"from pynq_ntru.cli.main import main; main({[*ONE, '-o', str(report)]})"
    assert "sudo apt install libntru-0.5" in run_python(code).stderr
    assert not report.exists()


def test_an_earlier_report_is_kept(report, capsys):
    report.write_text("earlier")
    assert main(ONE) == 1
    assert report.read_text() == "earlier"
    assert "--force" in capsys.readouterr().err
