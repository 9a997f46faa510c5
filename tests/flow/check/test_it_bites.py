"""The check against the faults that it is there for, with the real tools."""

import io
import random
import subprocess
import sys
import tarfile
from collections import Counter
from pathlib import Path

import pytest

from pynq_ntru import paths
from pynq_ntru.cli.main import main
from pynq_ntru.errors import BitstreamError
from pynq_ntru.flow import routing
from pynq_ntru.flow.bitfile import BitFile
from pynq_ntru.flow.bitstream import write_bitstream
from pynq_ntru.flow.check.configuration import read_bits
from pynq_ntru.flow.check.decoder import decode
from pynq_ntru.flow.check.proof import prove_equivalent
from pynq_ntru.flow.check.reference import read_netlist
from pynq_ntru.flow.placers import HEAP
from pynq_ntru.flow.primitives import ALLOWED
from pynq_ntru.flow.safety import check_netlist
from pynq_ntru.flow.synthesis import synthesize, synthesize_files
from pynq_ntru.hardware import catalog
from tests.flow.check.harmless import Bitstream

pytestmark = pytest.mark.long

FAULTY_COMMIT = "2c88df1"
FAULTY = [
    *(f"lite-m{m}" for m in (1, 2, 4, 8, 16)),
    *(f"stream-m{m}" for m in (1, 2, 4, 6, 8, 10, 16, 32, 64)),
    "sves-m16",
]
SYNTHESIZE = """
import pathlib, sys
from pynq_ntru.flow.synthesis import synthesize
from pynq_ntru.hardware.designs import DESIGNS
design, m = sys.argv[1].split("-m")
synthesize(DESIGNS[design], int(m), pathlib.Path(sys.argv[2]))
"""


@pytest.fixture(scope="module")
def faulty_release(tmp_path_factory):
    archive = subprocess.run(["git", "-C", paths.HDL.parent, "archive", FAULTY_COMMIT], stdout=-1)
    if archive.returncode:
        pytest.skip(f"this clone lacks commit {FAULTY_COMMIT}")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder)
    # Its flow needs none of its C, but its top module imports that.
    (folder / "pynq_ntru/__init__.py").write_text("")
    return folder


def refusal_of(release, stem, work, capsys):
    subprocess.run([sys.executable, "-c", SYNTHESIZE, stem, work], cwd=release, check=True)
    bitstream = release / "overlays/Pynq-Z2" / f"{stem}.bit.xz"
    assert main(["check", str(bitstream), "--netlist", str(work / "netlist.json")]) == 1
    return capsys.readouterr().err.partition("fails the check of its bits: ")[2]


@pytest.mark.parametrize("stem", FAULTY)
def test_scrambled_lut_ram_fails_the_proof(tools, faulty_release, tmp_path, capsys, stem):
    assert "with no counterpart" in refusal_of(faulty_release, stem, tmp_path, capsys)


def test_that_releases_one_working_file_is_refused_only_for_a_clock_buffer(
    tools, faulty_release, tmp_path, capsys
):
    fault, _logs = refusal_of(faulty_release, "sves-m128", tmp_path, capsys).splitlines()
    assert fault.startswith("an ordinary signal runs through the clock buffer")


def test_every_allowed_primitive_is_proved(tools, die, abc, tmp_path):
    source = Path(__file__).with_name("every_primitive.v")
    netlist = synthesize_files([source], source.stem, tmp_path, tools)
    check_netlist(netlist.cells)
    assert {kind for kind in ALLOWED - netlist.counts.keys() if "LUT" not in kind} <= {"INV"}
    routed = routing.place_and_route(routing.prepare(netlist), HEAP, tools, 50, 1)
    data = BitFile.parse(write_bitstream(routed.fasm, "all", tools).read_bytes()).data
    circuit, faults = decode(read_bits(data, die.database), die)
    assert faults == []
    reference = read_netlist(netlist.module, die.database.ps7_inputs)
    assert prove_equivalent(reference, circuit, abc, tmp_path) > 1000


@pytest.mark.parametrize("spread", ["evenly", "over the kinds of feature"])
def test_a_cleared_bit_is_caught_unless_it_is_harmless(tools, die, abc, tmp_path, spread):
    (build,) = (b for b in catalog.read_manifest(paths.OVERLAYS) if b.stem == "lite-m1")
    netlist = synthesize(build.design, build.m, tmp_path, tools)
    reference = read_netlist(netlist.module, die.database.ps7_inputs)
    bits = read_bits(BitFile.parse(catalog.read_files(build)[0]).data, die.database)
    bitstream, generator = Bitstream(bits, die), random.Random(1)

    def verdict(bits):
        if die.reader.read(bits).faults:
            return "caught: part of a feature"
        try:
            circuit, faults = decode(bits, die)
            if faults:
                return "caught: by the decoder"
            prove_equivalent(reference, circuit, abc, tmp_path)
        except BitstreamError:
            return "caught: by the proof"
        return None

    assert verdict(bits) is None
    assert bitstream.why_harmless(bitstream.by_kind()["FF.ZINI"][0]) is None
    if spread == "evenly":
        chosen = generator.sample(sorted(bits), 200)
    else:  # most bits are routing, and an even sample misses the rare kinds
        chosen = [generator.choice(some) for _, some in sorted(bitstream.by_kind().items())]
    outcomes = {bit: verdict(bits - {bit}) or bitstream.why_harmless(bit) for bit in chosen}
    print(len(chosen), Counter(outcomes.values()))
    missed = [bitstream.feature_of[bit] for bit, outcome in outcomes.items() if not outcome]
    assert not missed, f"passed, and not known to be harmless: {missed}"
    assert list(outcomes.values()).count("caught: by the proof") >= 10
