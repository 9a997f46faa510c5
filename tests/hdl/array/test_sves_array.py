"""The array on a toy ring, where Icarus shows unknown bits and every register.

Both streams stall at random. tests/ntru/array/ runs the real sets.
"""

import random

import cocotb
import numpy as np
import pytest

from pynq_ntru.hardware.trailer import Refusal as AnyRefusal
from pynq_ntru.ntru.packets import INDEX_NEGATIVE_BIT
from pynq_ntru.ntru.sves_packets import Command, Refusal
from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb
from tests.hdl.packet_model import product_response, request, trailer
from tests.hdl.sves.test_sves_engine import TOYS, exchange
from tests.hdl.test_wipe import WIPE_CYCLES, differences, state_of
from tests.ntru.sves import packets
from tests.ntru.sves.model import padded
from tests.reference import random_operands

SCHEME = TOYS[1]
NOTHING = packets.checked([packets.header(Command.DECRYPT)])  # a job of no records


async def powered_up(dut):
    bench = Bench(dut, wipe=0, request_valid=0, request_data=0, request_last=0, response_ready=0)
    await bench.pulse("reset", cycles=16)
    await bench.tick(4)
    return bench, int(dut.ENGINES.value)


async def load_fresh_key(bench):
    # (1 + 3t) * h = 3g holds for any h if t = 0, so t's terms come in pairs that cancel.
    h = 3 * np.array(random.choices([-1, 0, 1], k=SCHEME.n)) % 2048
    places = random.sample(range(SCHEME.n), SCHEME.d)
    terms = [place | sign << INDEX_NEGATIVE_BIT for place in places for sign in (0, 1)]
    key = packets.key_request(SCHEME, h, terms, SCHEDULE=600)
    assert await exchange(bench, key) == packets.response()
    return h


async def check_bundle(bench, jobs, records, refusal=0):
    tag = random.getrandbits(32)
    words = [word for record in records for word in record]
    assert await exchange(bench, packets.bundle(jobs, tag)) == packets.response(words, refusal, tag)


async def use_fresh_secrets(bench, count):
    h = await load_fresh_key(bench)
    pairs = [(random.randbytes(i), random.randbytes(SCHEME.salt_bytes)) for i in range(count)]
    jobs = [packets.encrypt_request(SCHEME, [message], [salt]) for message, salt in pairs]
    await check_bundle(bench, jobs, [packets.attempt_record(SCHEME, h, *pair) for pair in pairs])

    jobs = [packets.decrypt_request(SCHEME, [SCHEME.attempt(h, *pair)[0]]) for pair in pairs]
    blocks = [packets.words_of(padded(*pair), packets.message_words(SCHEME.n)) for pair in pairs]
    await check_bundle(bench, jobs, [[*block, 1] for block in blocks])


@cocotb.test()
async def works_from_power_up_and_a_wipe_leaves_nothing(dut):
    bench, engines = await powered_up(dut)
    before, after = [], []
    for count in engines + 1, engines:
        await use_fresh_secrets(bench, count)
        before.append(state_of(dut))
        await bench.pulse("wipe", cycles=WIPE_CYCLES, reset=1)
        await bench.pulse("reset", cycles=8)
        await bench.tick(4)
        after.append(state_of(dut))

    assert len(differences(*before)) > 500
    assert differences(*after) == [], " ".join(differences(*after))
    words = [value for path, value in after[-1].items() if ".memory[" in path]
    assert set("".join(words)) == {"0"}


@cocotb.test()
async def each_request_gets_one_response_and_each_refusal_a_pulse(dut):
    bench, engines = await powered_up(dut)
    pulses = bench.watch("refused")

    async def refusal_of(words):
        pulses.clear()
        answer = await exchange(bench, words)
        assert bool(pulses) == (answer[-1] != trailer(0))
        return answer[-1]

    assert await refusal_of(packets.bundle([NOTHING])) == trailer(Refusal.NO_KEY)
    await load_fresh_key(bench)
    many = [NOTHING] * (4 * engines + 1)
    spoilt = [NOTHING[0], NOTHING[1] ^ 1]
    for words, refusal in [
        (packets.bundle(many), 0),
        (packets.bundle([], job_words=2), AnyRefusal.BAD_HEADER),
        (packets.bundle(many, job_words=0), AnyRefusal.BAD_HEADER),
        (packets.bundle(many, job_words=1), AnyRefusal.TOO_SHORT),
        (packets.bundle(many, job_words=3), AnyRefusal.TOO_LONG),
        (packets.bundle(many, job_words=0xFFFF), AnyRefusal.TOO_LONG),
        (packets.bundle(many)[:-1], AnyRefusal.TOO_SHORT),
        (packets.bundle([NOTHING, spoilt, NOTHING[:1]]), Refusal.BAD_CHECKSUM),
        (packets.bundle([packets.bundle([NOTHING])]), AnyRefusal.BAD_HEADER),
        (NOTHING, 0),
    ]:
        assert await refusal_of(words) == trailer(refusal)

    # A product's operand takes the place of the key, in every engine.
    operands = random_operands(np.random.default_rng(1), 11, 4)
    assert await exchange(bench, request(*operands)) == product_response(*operands)
    no_encryption = packets.checked([packets.header(Command.ENCRYPT)])
    for engine in range(engines):
        jobs = [[0, 0]] * engine + [no_encryption]
        pulses.clear()
        await exchange(bench, packets.bundle(jobs))
        assert len(pulses) == len(jobs)


@cocotb.test()
async def a_slow_job_keeps_its_place(dut):
    """A job with no salts is answered at once, and with no record."""
    bench, engines = await powered_up(dut)
    h = await load_fresh_key(bench)
    salt = random.randbytes(SCHEME.salt_bytes)
    slow = packets.encrypt_request(SCHEME, [b"hi"], [salt])
    quick = packets.encrypt_request(SCHEME, [b"hi"] * 3, [])
    record = packets.attempt_record(SCHEME, h, b"hi", salt)
    jobs = [quick, slow, *[quick] * (3 * engines), slow, quick]
    await check_bundle(bench, jobs, [record, record])


def test_the_flow_of_packets(tmp_path):
    run_cocotb(__file__, "sves_array", tmp_path, {"M": 6}, only="each_request|a_slow_job")


@pytest.mark.long
@pytest.mark.parametrize("engines", [2, 3, 4])
def test_all_with_the_wipe(engines, tmp_path):
    run_cocotb(__file__, "sves_array", tmp_path, {"ENGINES": engines, "M": 6})
