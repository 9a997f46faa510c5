"""The Pynq-Z2 top behind a stand-in for the PS7, as RTL and as a synthesized netlist.

Nothing here resets the fabric: the tests of one run follow each other as a user's calls would.
"""

import cocotb
import pytest
from cocotb.clock import Clock
from cocotb.triggers import Timer
from cocotbext.axi import AxiBurstType, AxiBus, AxiMaster

from pynq_ntru.flow.synthesis import synthesize
from pynq_ntru.flow.tools import find_yosys
from pynq_ntru.hardware.catalog import OPEN_FLOW_TOP
from pynq_ntru.hardware.designs import design_verilog
from pynq_ntru.hardware.registers import IDENTITY, OFFSETS
from pynq_ntru.ntru.designs import DESIGNS
from pynq_ntru.ntru.packets import INDEX_NEGATIVE_BIT, MAX_N, Refusal
from tests.hdl.cell_library import write_cell_library
from tests.hdl.harness import run_cocotb
from tests.hdl.hosts import BENCHES, ERROR, PACES, LiteHost, StreamHost, cycles
from tests.hdl.packet_model import product_response, request, to_bytes, trailer
from tests.ntru.sves import packets as sves
from tests.ntru.sves.model import Scheme, padded
from tests.reference import edge_operands, random_operands

GP0_RANGE = range(0x4000_0000, 0x8000_0000)
AXI3_BEATS = 16
SELECTIONS = {"main": "^(?!.*any_stage)", "answers": "known_answer", "resets": "any_stage"}


async def power_on(dut, pace=PACES[-1]):
    ps7 = dut.processor
    await Timer(1, "ns")
    master = AxiMaster(AxiBus.from_prefix(ps7, "gp"), ps7.MAXIGP0ACLK, max_burst_len=AXI3_BEATS)
    if ps7.SAXIHP0RREADY.value == "Z":
        host = LiteHost(dut, master)
    else:
        host = StreamHost(dut, master, (AxiBus.from_prefix(ps7, "hp"), ps7.SAXIHP0ACLK))
    host.base = GP0_RANGE.start
    # The bus models start at X, which gates spread further than any real level would go.
    for sender in host.senders:
        sender.bus.drive(sender._transaction_obj())
    host.clock = Clock(ps7.fabric_clock, 10, unit="ns")
    host.clock.start(start_high=False)
    host.set_pace(pace)
    return host


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def known_answer_straight_after_download(dut):
    host = await power_on(dut, PACES[0])
    assert await host.read("IDENTITY") == IDENTITY
    await host.settle()
    assert [await host.read(name) for name in ("STATUS", "OWNER")] == [0, 0]
    await host.check_product()
    if isinstance(host, StreamHost):
        for pin in "AWID", "WID", "ARID", "AWLOCK", "ARLOCK":
            assert dut.processor[f"SAXIHP0{pin}"].value == 0


@cocotb.test(timeout_time=5, timeout_unit="ms")
async def known_answers(dut):
    host = await power_on(dut)
    for big, ternary in edge_operands(host.rng, 7):
        assert await host.exchange(request(big, ternary)) == product_response(big, ternary)
    big, ternary = random_operands(host.rng, 75, 18)
    assert await host.exchange(request(big, slot=1)) == [trailer()]
    assert await host.exchange([0, 0]) == [trailer(Refusal.BAD_HEADER)]
    assert await host.exchange(request(None, ternary, 1)) == product_response(big, ternary)
    await host.clear()
    assert await host.read("STATUS") == 0


@cocotb.test(timeout_time=20, timeout_unit="ms")
async def largest_ring(dut):
    host = await power_on(dut, PACES[0])
    await host.check_product(MAX_N, 5)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def read_bursts_and_narrow_reads(dut):
    host = await power_on(dut)
    await host.write("OWNER", 0x1234_5678)
    image = b"".join([await host.read_bytes(offset, 4) for offset in range(0, 64, 4)])

    async def check(expected, offset, burst, size=2):
        arid = int(host.rng.integers(4096))
        answer = await host.master.read(host.base + offset, len(expected), arid, burst, size)
        assert answer.data == expected

    checks = [check(image, 0, AxiBurstType.INCR), check(image[28:32] * 5, 28, AxiBurstType.FIXED)]
    checks += [check(image[1:15], 1, AxiBurstType.INCR, size) for size in (0, 1, 2)]
    for size, span, offset in (2, 8, 4), (2, 16, 8), (2, 64, 28), (1, 32, 30), (0, 8, 5):
        checks.append(check(image[offset:span] + image[:offset], offset, AxiBurstType.WRAP, size))
    for task in [cocotb.start_soon(each) for each in checks]:
        await task


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def write_bursts_and_narrow_writes(dut):
    host = await power_on(dut)
    owner = host.base + OFFSETS["OWNER"]
    await host.master.write(owner, bytes(range(64)), 0xABC, AxiBurstType.FIXED)
    assert await host.read_bytes(OFFSETS["OWNER"], 4) == bytes(range(60, 64))

    if isinstance(host, StreamHost):
        values = to_bytes([0x1_0000_1280, 0x2_0000_3400])
        await host.master.write(host.base + OFFSETS["TARGET"], values, 0xFFF, AxiBurstType.WRAP)
        assert await host.read_bytes(OFFSETS["SOURCE"], 16) == values[8:] + values[:8]
    else:
        big, ternary = random_operands(host.rng, 9, 4)
        *words, last = request(big, ternary)
        for word in words:
            await host.write_bytes(OFFSETS["REQUEST_LOW"], to_bytes([word]))
        await host.send([last])
        assert await host.receive() == product_response(big, ternary)
    assert await host.read("ERROR") == 0

    for size in 0, 1:
        await host.master.write(owner, bytes(4), size=size)
        assert await host.read("ERROR") == ERROR["ACCESS"]
        assert await host.read_bytes(OFFSETS["OWNER"], 4) == bytes(range(60, 64))
        await host.clear()


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def stray_accesses_are_answered(dut):
    host = await power_on(dut)
    for offset in 0x8000, 0x1234_FF00, len(GP0_RANGE) - 64:
        await host.write_bytes(offset, b"\xff" * 64)
        assert await host.read_bytes(offset, 64) == bytes(64)
    await host.clear()


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def key_outlasts_a_clock_change(dut):
    host = await power_on(dut)
    big, ternary = random_operands(host.rng, 13, 5)
    await host.exchange(request(big))
    for period in 7, 20:
        host.clock.stop()
        await Timer(333, "ns")
        host.clock = Clock(dut.processor.fabric_clock, period, unit="ns")
        host.clock.start()
        assert await host.exchange(request(None, ternary)) == product_response(big, ternary)


def scheme_exchanges(rng, algorithm):
    """Requests and responses that load a key, encrypt and decrypt, on a toy ring."""
    scheme = Scheme(67, 3, 5, 9, 1, 4, algorithm, b"toy")
    # The private key's terms cancel in pairs, so that any h = 3g is its other half.
    h = 3 * rng.integers(-1, 2, scheme.n) % 2048
    places = rng.choice(scheme.n, scheme.d, replace=False).tolist()
    terms = [place | sign << INDEX_NEGATIVE_BIT for place in places for sign in (0, 1)]
    message, salt = rng.bytes(scheme.max_message), rng.bytes(scheme.salt_bytes)
    ciphertext, _ = scheme.attempt(h, message, salt)
    block = sves.words_of(padded(message, salt), sves.message_words(scheme.n))
    record = sves.attempt_record(scheme, h, message, salt)
    return [
        (sves.key_request(scheme, h, terms, SCHEDULE=600), sves.response()),
        (sves.encrypt_request(scheme, [message], [salt]), sves.response(record)),
        (sves.decrypt_request(scheme, [ciphertext]), sves.response([*block, 1])),
    ]


@cocotb.test(timeout_time=5, timeout_unit="ms")
@cocotb.parametrize(algorithm=["sha1", "sha256"])
async def scheme_known_answers(dut, algorithm):
    host = await power_on(dut)
    for words, expected in scheme_exchanges(host.rng, algorithm):
        assert await host.exchange(words) == expected


@cocotb.test(timeout_time=50, timeout_unit="ms")
async def scheme_survives_a_soft_reset_at_any_stage(dut):
    host = await power_on(dut, PACES[0])
    for algorithm in "sha1", "sha256":
        key, *operations = scheme_exchanges(host.rng, algorithm)
        assert await host.exchange(key[0]) == key[1]
        for words, expected in operations:
            assert await host.exchange(words) == expected
            for delay in range(1, await host.read("CYCLES"), 97):
                await host.send(words)
                await cycles(delay)
                await host.clear()
                assert await host.exchange(key[0]) == key[1]
                assert await host.exchange(words) == expected


def run_top(name, sources, work, selection, defines=None):
    only = ("" if name.startswith("sves") else "^(?!.*scheme).*") + SELECTIONS[selection]
    sources = [*sources, BENCHES / "PS7.v"]
    run_cocotb(__file__, OPEN_FLOW_TOP, work, sources=sources, defines=defines, only=only)


def long(*values):
    return pytest.param(*values, marks=pytest.mark.long)


@pytest.mark.parametrize(
    ("name", "selection"),
    [
        *((name, "main") for name in DESIGNS if name not in ("sves-array", "stream-hls")),
        long("stream-hls", "main"),
        long("sves", "resets"),
        long("sves-array", "main"),
        long("sves-array", "resets"),
    ],
)
def test_rtl(name, selection, tmp_path):
    design = DESIGNS[name]
    defines = {"DESIGN_MODULE": design.module, "DESIGN_M": 8}
    if design.has_dma:
        defines["DESIGN_HAS_DMA"] = 1
    sources = [*design_verilog(design, 8, OPEN_FLOW_TOP), BENCHES / "BUFG.v"]
    run_top(name, sources, tmp_path, selection, defines)


@pytest.mark.parametrize(
    ("name", "m", "selection"),
    [
        ("stream", 2, "answers"),
        long("lite", 8, "main"),
        long("stream", 8, "main"),
        long("stream", 64, "answers"),
        long("sves", 8, "answers"),
    ],
)
def test_netlist(name, m, selection, tmp_path):
    netlist = synthesize(DESIGNS[name], m, tmp_path)
    # This is the file that the placer takes. Icarus runs it faster with a net for each bit.
    script = f"read_json {netlist.json_path.name}; splitnets; opt_clean -purge"
    find_yosys().run("yosys", ["-p", f"{script}; write_verilog -noattr bits.v"], tmp_path)
    sources = [tmp_path / "bits.v", *write_cell_library(tmp_path)]
    run_top(name, sources, tmp_path / "simulation", selection)
