"""The whole engine on a toy ring, where Icarus shows unknown bits and every register.

This covers the modules that only join others: the router, the commands, the scheme, its
sequencer and the coefficient path. tests/ntru/sves/ runs the real sets.
"""

import random

import cocotb
import numpy as np

from pynq_ntru.ntru.packets import INDEX_NEGATIVE_BIT
from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb
from tests.hdl.packet_model import product_response, request
from tests.hdl.test_wipe import WIPE_CYCLES, differences, state_of
from tests.ntru.sves import packets
from tests.ntru.sves.model import Scheme, padded
from tests.reference import random_operands

TOYS = [Scheme(67, 3, 5, 9, 1, 4, algorithm, b"toy") for algorithm in ("sha1", "sha256")]


async def exchange(bench, words):
    """One packet each way, with stalls on both streams."""
    words, answer = list(words), []
    for _ in range(4000):
        offered, ready = bool(words) and random.random() < 0.8, random.random() < 0.5
        bench.set(request_valid=offered, response_ready=ready, request_last=len(words) == 1)
        bench.set(request_data=words[0] if words else 0)
        if offered and bench["request_ready"]:
            words.pop(0)
        ends = ready and bench["response_valid"] and bench["response_last"]
        if ready and bench["response_valid"]:
            answer.append(bench["response_data"])
        await bench.tick()
        if ends:
            return answer
    raise AssertionError("no response")


async def use_fresh_secrets(bench, scheme, length):
    # (1 + 3t) * h = 3g holds for any h if t = 0, so t's terms come in pairs that cancel.
    h = 3 * np.array(random.choices([-1, 0, 1], k=scheme.n)) % 2048
    places = random.sample(range(scheme.n), scheme.d)
    terms = [place | sign << INDEX_NEGATIVE_BIT for place in places for sign in (0, 1)]
    key = packets.key_request(scheme, h, terms, SCHEDULE=600)
    assert await exchange(bench, key) == packets.response()

    message, salt = random.randbytes(length), random.randbytes(scheme.salt_bytes)
    record = packets.attempt_record(scheme, h, message, salt)
    answer = await exchange(bench, packets.encrypt_request(scheme, [message], [salt]))
    assert answer == packets.response(record)

    ciphertext, _ = scheme.attempt(h, message, salt)
    block = packets.words_of(padded(message, salt), packets.message_words(scheme.n))
    answer = await exchange(bench, packets.decrypt_request(scheme, [ciphertext]))
    assert answer == packets.response([*block, 1])


@cocotb.test()
async def works_from_power_up_and_a_wipe_leaves_nothing(dut):
    bench = Bench(dut, wipe=0, request_valid=0, request_data=0, request_last=0, response_ready=0)
    await bench.pulse("reset", cycles=16)
    await bench.tick(4)
    before, after = [], []
    for length in 2, 7:
        operands = random_operands(np.random.default_rng(1), 11, 4)
        assert await exchange(bench, request(*operands)) == product_response(*operands)
        for scheme in TOYS:
            await use_fresh_secrets(bench, scheme, length)
        before.append(state_of(dut))
        await bench.pulse("wipe", cycles=WIPE_CYCLES, reset=1)
        await bench.pulse("reset", cycles=8)
        await bench.tick(4)
        after.append(state_of(dut))

    assert len(differences(*before)) > 500
    assert differences(*after) == [], " ".join(differences(*after))
    words = [value for path, value in after[-1].items() if ".memory[" in path]
    assert set("".join(words)) == {"0"}


def test_sves_engine(tmp_path):
    run_cocotb(__file__, "sves_engine", tmp_path, {"M": 6})
