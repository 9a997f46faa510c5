"""docs/pqc-api.md gives the very words that the other tests hold the core to, and its area."""

import re

import numpy as np
import pytest

from pynq_ntru.flow.estimates import Synthesis, estimate
from pynq_ntru.hardware.boards import ZYNQ_7000
from pynq_ntru.hardware.designs import verilog_sources
from tests.common import keys_for
from tests.hdl.pqc import words
from tests.hdl.pqc.page import PAGE, figures_in_row


def test_the_commands():
    rows = re.findall(r"^\| `(\w+)` \| `([01]{4})` \| `(\w{4})` \|", PAGE, re.MULTILINE)
    assert {name: (int(opcode, 2), int(segment, 16)) for name, opcode, segment in rows} == {
        "ENC": (words.ENC, words.PLAINTEXT),
        "DEC": (words.DEC, words.CIPHERTEXT),
        "LDKEY": (words.LDKEY, words.KEY),
        "ACTKEY": (words.ACTKEY, words.KEY),
        "WIPE": (words.WIPE, 0),
    }


def test_the_causes():
    rows = re.findall(r"^\| (\d) \| `(\w+)` \|", PAGE, re.MULTILINE)
    assert rows == [(str(cause.value), cause.name) for cause in words.Cause]


def test_a_sets_row_and_the_recipe_for_its_private_key(params):
    keys = keys_for(params.name)
    _, _, length, *places = words.private_key(keys)
    salt_words = len(words.salts(bytes(params.salt_bytes)))
    sizes = f"{params.ciphertext_bytes:,} | {params.max_message_bytes} | {length} | {salt_words}"
    assert f"| {params.name} | `{words.oid_of(params):06x}` | {sizes} |" in PAGE
    t = keys.private.coefficients()
    assert places == [*np.flatnonzero(t == 1), *np.flatnonzero(t == -1)]


def test_the_example():
    keys = keys_for("EES401EP1")
    ciphertext = bytes(keys.params.ciphertext_bytes)
    expected = [
        *(words.public_key(keys, words.ACTKEY)[0], words.SUCCESS),
        *(words.encrypt(b"hi")[0], *words.words_of(b"hi", filler=b"\0")),
        *(words.result(words.CIPHERTEXT, ciphertext)[0], words.SUCCESS),
        *(words.decrypt(ciphertext)[0], *words.result(words.PLAINTEXT, b"hi")),
        *(words.decrypt(b"\0")[0], 0, *words.failure(words.Cause.BAD_HEADER)),
    ]
    assert [int(w, 16) for w in re.findall(r"^(?:pdi|do) +(\w+)", PAGE, re.MULTILINE)] == expected
    assert "sdi  {:04x} {:04x} {:04x} ".format(*words.private_key(keys)) in PAGE


@pytest.mark.parametrize(
    ("name", "published"), [("EES1087EP1", [1936, 2268]), ("EES1499EP1", [3743, 4186])]
)
def test_the_ratios_to_the_papers_cycles(name, published):
    """Its Table VII. test_in_bulk.py holds our own cycles to the core."""
    _, *ours = figures_in_row(name)
    ratios = [round(cycles / theirs, 1) for cycles, theirs in zip(ours, published * 2, strict=True)]
    assert figures_in_row(f"{name}, [^|]*") == [*published, *ratios]


@pytest.mark.long
@pytest.mark.parametrize(("m", "column"), [(128, -2), (16, -1)])
def test_the_area(m, column):
    job = Synthesis(verilog_sources("ntru_pqc"), "ntru_pqc", ZYNQ_7000, parameters={"M": m})
    area = estimate(job, "ntru_pqc")
    shown = [figures_in_row(name)[column] for name in ("LUTs", "Flip-flops", "Block RAM tiles")]
    tolerance = 0 if f"reported by {area.tool} " in PAGE else 0.1
    assert shown == pytest.approx([area.luts, area.ffs, area.bram_tiles], rel=tolerance)
    assert not area.other_cells
