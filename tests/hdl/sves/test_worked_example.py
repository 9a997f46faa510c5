"""The worked example of docs/sves.md: its steps are the model's, and its packets the RTL's."""

import cocotb
import numpy as np

from tests.common import ROOT
from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb
from tests.hdl.sves.test_sves_engine import exchange
from tests.ntru.sves import packets
from tests.ntru.sves.model import Scheme, padded, to_trits, unpack

TOY = Scheme(67, 3, 5, 9, 1, 4, "sha1", b"toy")
H = 31 * np.arange(1, TOY.n + 1) ** 2 % 2048
MESSAGE, SALT = b"hi", bytes([1, 2, 3, 4])


def start_of(values):
    return " ".join(f"{value:4}" for value in values[:8]) + " ..."


def steps():
    seed = TOY.seed(H, MESSAGE, SALT)
    indices, blinding = TOY.indices(seed)[0], TOY.blinding(H, seed)
    trits, mask = to_trits(padded(MESSAGE, SALT), TOY.n), TOY.mask(blinding)[0]
    masked = (trits + mask) % 3
    draws = [draw for (draw, _), _ in zip(TOY.draws(seed), range(6), strict=False)]
    return {
        "h": start_of(H),
        "block": padded(MESSAGE, SALT).hex(" ") + " 00 ...",
        "m": start_of(trits),
        "seed": seed.hex(" "),
        "draws": start_of(draws),
        "r": f"-1 at {indices[: TOY.d]}, +1 at {indices[TOY.d :]}",
        "R": start_of(blinding),
        "mask": start_of(mask),
        "m'": start_of(masked),
        "counts": f"{np.bincount(masked).tolist()} of 0, 1 and 2",
        "e": start_of(unpack(TOY.attempt(H, MESSAGE, SALT)[0], 11, TOY.n)),
    }


def words_under(heading, page):
    """The first column of a listing, which runs to the next blank line or fence."""
    listing = page.split(f"\n{heading}\n")[1].split("\n\n")[0].split("\n```")[0]
    return [int(line.split()[0], 16) for line in listing.splitlines()]


@cocotb.test()
async def the_engine_answers_as_the_page_says(dut):
    bench = Bench(dut, wipe=0, request_valid=0, request_data=0, request_last=0, response_ready=0)
    await bench.pulse("reset", cycles=16)
    await bench.tick(4)
    assert await exchange(bench, packets.key_request(TOY, H)) == packets.response()

    page = (ROOT / "docs/sves.md").read_text(encoding="utf-8")
    answer = await exchange(bench, words_under("request", page))
    assert answer == words_under("response", page)
    assert answer == packets.response(packets.attempt_record(TOY, H, MESSAGE, SALT))


def test_packets(tmp_path):
    run_cocotb(__file__, "sves_engine", tmp_path, {"M": 4})


def test_steps():
    listing = "".join(f"{name:<8}{value}\n" for name, value in steps().items())
    assert listing in (ROOT / "docs/sves.md").read_text(encoding="utf-8"), f"\n{listing}"
