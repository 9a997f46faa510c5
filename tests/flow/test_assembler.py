"""FASM to bits and back, on a die of three tiles. Each expected bit is worked out by hand."""

import pytest

from pynq_ntru.errors import BuildError, FileFormatError
from pynq_ntru.flow.assembler import assemble, format_frames, parse_fasm
from pynq_ntru.flow.bitfile import BitFile
from pynq_ntru.flow.database import Database, bit_name
from pynq_ntru.flow.readback import check_bits, parse_bits
from tests.flow.samples import sample_database


@pytest.fixture
def database(tmp_path):
    return sample_database(tmp_path)


@pytest.mark.parametrize(
    ("fasm", "bits"),
    [
        ("INT_L_X0Y0.EAST.A", "00400101_000_02 00400103_000_04"),
        ("INT_L_X0Y1.EAST.B  # a comment\r\n\n", "00400101_002_03"),
        ("INT_L_X0Y1.EAST.B\nINT_L_X0Y1.EAST.B", "00400101_002_03"),
        ("BRAM_L_X6Y0.ALWAYS_ON", "0000031b_100_31"),
        ("BRAM_L_X6Y0.RAMB18_Y0.INIT_00[3:0] = 4'b0110", "00800002_010_31 00800002_011_00"),
        ("BRAM_L_X6Y0.RAMB18_Y0.INIT_00[3:2] = 2'b10", "00800002_011_01"),
        ("BRAM_L_X6Y0.RAMB18_Y0.INIT_00[1]", "00800002_010_31"),
        ("BRAM_L_X6Y0.RAMB18_Y0.INIT_00[3:0] = 4'b0000", ""),
        ("INT_L_X0Y0.BOUNCE.A\nPSS0_X1Y1.IN.OUT", ""),
    ],
)
def test_features_set_their_bits(database, fasm, bits):
    found = sorted(map(bit_name, assemble(parse_fasm(fasm), database)))
    assert found == [f"bit_{bit}" for bit in bits.split()]


@pytest.mark.parametrize(
    ("fasm", "cause"),
    [
        ("INT_L_X9Y9.EAST.A", "has no INT_L_X9Y9.EAST.A"),
        ("INT_L_X0Y0.EAST.Z", "has no INT_L_X0Y0.EAST.Z"),
        ("BRAM_L_X6Y0.RAMB18_Y0.INIT_00[4]", r"INIT_00\[4\]"),
        ("BRAM_L_X6Y0.RAMB18_Y0.INIT_00[1:0] = 3'b100", "too wide"),
        ("\nINT_L_X0Y0.EAST.A = 1'hf", "line 2 is not understood"),
        ("INT_L_X0Y0.EAST.A\nINT_L_X0Y0.EAST.B", "EAST.B clears bit_00400103_000_04"),
        ("INT_L_X0Y0.EAST.B\nINT_L_X0Y0.EAST.A", "EAST.B clears bit_00400103_000_04"),
    ],
)
def test_what_cannot_be_assembled_is_refused(database, fasm, cause):
    with pytest.raises(BuildError, match=cause):
        assemble(parse_fasm(fasm), database)


def test_a_missing_database_is_named(tmp_path):
    with pytest.raises(BuildError, match="cannot read the prjxray database"):
        Database(tmp_path, "xc7z020clg400-1")


def test_frames_are_101_words_in_address_order(database):
    bits = assemble(parse_fasm("INT_L_X0Y1.EAST.B\nBRAM_L_X6Y0.ALWAYS_ON"), database)
    zero = ["0x00000000"]
    assert format_frames(bits).splitlines() == [
        "0x0000031B " + ",".join([*zero * 100, "0x80000000"]),
        "0x00400101 " + ",".join([*zero * 2, "0x00000008", *zero * 98]),
    ]


def test_readback_accepts_the_right_bits_only(database):
    features = list(parse_fasm("INT_L_X0Y0.EAST.A"))
    listing = "bit_00400101_000_02\nbit_00400103_000_04\n"
    check_bits(parse_bits(listing), features, database)
    for wrong in (listing[:20], listing + "bit_00400100_050_13\n", ""):
        with pytest.raises(BuildError, match="differs from its FASM"):
            check_bits(parse_bits(wrong), features, database)


@pytest.mark.parametrize(
    ("second", "cause"),
    [("NORTH.A", "closes the switch INT_L_X0Y1.SOUTH.A"), ("WEST.B", "INT_L_X0Y1.WEST 2 drivers")],
)
def test_readback_finds_switches_that_interfere(database, second, cause):
    features = list(parse_fasm(f"INT_L_X0Y1.WEST.A\nINT_L_X0Y1.{second}"))
    with pytest.raises(BuildError, match=cause):
        check_bits(assemble(features, database), features, database)


def test_pynq_reads_the_header_that_we_write():
    from pynq.pl_server.embedded_device import parse_bit_header

    ours = BitFile("lite-m8;Generator=x", "xc7z020clg400-1", "1970/01/01", "00:00:00", b"\1\2\3\4")
    theirs = parse_bit_header(ours.to_bytes())
    assert (theirs["design"], theirs["part"], theirs["data"]) == ("lite-m8", ours.part, ours.data)
    assert BitFile.parse(ours.to_bytes()) == ours


def test_a_bit_file_cut_anywhere_is_refused():
    whole = BitFile("a", "b", "c", "d", b"data").to_bytes()
    for contents in [*(whole[:length] for length in range(len(whole))), whole + b"\0"]:
        with pytest.raises(FileFormatError):
            BitFile.parse(contents)
