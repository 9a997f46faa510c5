"""The table in the core is libntru's, with the schedules that the `sves` driver works out."""

import cocotb

from pynq_ntru import PARAMETER_SETS
from pynq_ntru.native import lib
from pynq_ntru.ntru.libntru.parameter_sets import native_params
from tests.hdl.bench import Bench, join
from tests.hdl.harness import run_cocotb
from tests.hdl.pqc.words import oid_of
from tests.ntru.sves.model import Scheme
from tests.ntru.sves.packets import settings_words


@cocotb.test()
async def each_row_is_right_and_no_neighbour_is_known(dut):
    bench = Bench(dut, oid=0)
    await bench.tick()
    for name, params in PARAMETER_SETS.items():
        await bench.tick(oid=oid_of(name))
        schedule = lib.ntru_sves_schedule(native_params(name))
        settings = join(settings_words(Scheme.named(name), SCHEDULE=schedule), 64)
        assert bench["settings"] == settings, name
        sizes = bench["salt_bytes"], bench["max_message"], bench["packed_bytes"]
        assert sizes == (params.salt_bytes, params.max_message_bytes, params.ciphertext_bytes)

    oids = {oid_of(name) for name in PARAMETER_SETS}
    for oid in sorted(oids | {oid ^ 1 << bit for oid in oids for bit in range(24)}):
        await bench.tick(oid=oid)
        assert bench["known"] == (oid in oids)


def test_parameter_sets(tmp_path):
    run_cocotb(__file__, "pqc_parameter_sets", tmp_path)
