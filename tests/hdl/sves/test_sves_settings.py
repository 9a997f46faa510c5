from dataclasses import replace

import cocotb

from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb
from tests.ntru.sves.model import Scheme
from tests.ntru.sves.packets import message_words, settings_words

SCHEME = Scheme.named("EES1499EP1")


async def load(bench, scheme, **changes):
    for second, word in enumerate(settings_words(scheme, **changes)):
        await bench.pulse("write", second_word=second, word=word)
    await bench.tick(2)


@cocotb.test()
async def derives_sizes_and_refuses_what_could_hang(dut):
    bench = Bench(dut, write=0)
    await bench.pulse("reset", cycles=3)
    for n in [*range(65, 330, 2), 1535]:
        await load(bench, replace(SCHEME, n=n, salt_bytes=2), MAX_MESSAGE=1)
        assert bench["usable"]
        assert bench["last_row"] + 1 == message_words(n)
        assert 4 * bench["last_group"] + bench["last_lanes"].bit_count() == n
    for name, values in {"N": (63, 400, 1537), "WEIGHT": (0,), "DRAW_BITS": (8, 14)}.items():
        for value in values:
            await load(bench, SCHEME, **{name: value})
            assert not bench["usable"]


def test_sves_settings(tmp_path):
    run_cocotb(__file__, "sves_settings", tmp_path)
