"""What every design, and the bare stream core, must do alike."""

import cocotb
import pytest

from pynq_ntru.hardware.registers import CODE_AXIS, IDENTITY, INTERFACE_VERSION, OFFSETS
from pynq_ntru.ntru.designs import DESIGNS
from pynq_ntru.ntru.packets import MAX_N, Refusal
from tests.hdl.hosts import ERROR, PACES, STATUS, connect, run_design
from tests.hdl.packet_model import (
    PacketModel,
    damaged_request,
    header,
    pack,
    product_response,
    request,
    trailer,
)
from tests.reference import edge_operands, random_operands

CODES = {
    **{design.module: design.code for design in DESIGNS.values()},
    "ntru_axis": CODE_AXIS,
}


def module_of(dut):
    return getattr(dut, "ntru", dut)._def_name


def moduli_of(dut):
    return (2048,) if module_of(dut).startswith("ntru_sves") else (2048, 4096, 8192)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def registers_after_power_on(dut):
    host = await connect(dut, PACES[-1])
    assert await host.read("IDENTITY") == IDENTITY
    assert await host.read("VERSION") == CODES[module_of(dut)] << 16 | INTERFACE_VERSION
    assert await host.read("UNITS") == int(dut.M.value)
    for name in "CONTROL", "STATUS", "ERROR", "CYCLES", "OWNER", "RESPONSE_WORDS":
        assert await host.read(name) == 0
    for unmapped in 0x24, 0x3C, 0x80, 0x8000, 0xFFFC:
        assert await host.read_bytes(unmapped, 4) == bytes(4)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def bad_writes_are_reported_and_change_nothing(dut):
    host = await connect(dut)
    owner = OFFSETS["OWNER"]
    await host.write("OWNER", 0xC0FFEE42)
    assert await host.read("STATUS") == 0
    for offset, length in (owner, 1), (owner + 2, 2), (owner + 0x8000, 4), (0x24, 4), (0, 4):
        await host.write_bytes(offset, b"\xff" * length)
        assert await host.read("ERROR") == ERROR["ACCESS"]
        assert await host.read("STATUS") == STATUS["ERROR"]
        await host.clear()
        assert await host.read("STATUS") == 0
    assert await host.read("OWNER") == 0xC0FFEE42


@cocotb.test(timeout_time=2, timeout_unit="ms")
@cocotb.parametrize(pace=PACES)
async def products(dut, pace):
    host = await connect(dut, pace)
    for n, weight in (2, 1), (int(dut.M.value) + 1, 2), (67, 22):
        await host.check_product(n, weight)
    assert await host.read("STATUS") == 0


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def products_of_edge_operands(dut):
    host = await connect(dut)
    for q in moduli_of(dut):
        for big, ternary in edge_operands(host.rng, 11, q):
            response = await host.exchange(request(big, ternary, q=q))
            assert response == product_response(big, ternary, q)


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def each_product_chooses_its_modulus_at_no_cost(dut):
    """The operand is loaded once, with noise in the spare bits of its lanes."""
    host = await connect(dut)
    big, ternary = random_operands(host.rng, 37, 15, 1 << 16)
    await host.exchange(request(big))
    counts = set()
    for q in reversed(moduli_of(dut)):
        assert await host.exchange(request(None, ternary, q=q)) == product_response(big, ternary, q)
        counts.add(await host.read("CYCLES"))
    assert len(counts) == 1


@cocotb.test(timeout_time=5, timeout_unit="ms")
async def key_stays_loaded_while_the_other_slot_is_used(dut):
    host = await connect(dut)
    key, _ = random_operands(host.rng, 29, 0)
    assert await host.exchange(request(key)) == [trailer()]
    for n in MAX_N, 29:
        other, ternary = random_operands(host.rng, n, 3)
        assert await host.exchange(request(other, ternary, 1)) == product_response(other, ternary)
        _, ternary = random_operands(host.rng, 29, 8)
        assert await host.exchange(request(None, ternary)) == product_response(key, ternary)


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def each_refusal(dut):
    host = await connect(dut)
    big, ternary = random_operands(host.rng, 9, 6)
    whole, by_index = request(big, ternary), header(LOAD=1, MULTIPLY=1, N=9, WEIGHT=1)
    cases = {
        Refusal.BAD_HEADER: [
            [header(N=9)],
            [header(LOAD=1, N=1), 0],
            [header(LOAD=1, N=MAX_N + 1), 0],
            [header(LOAD=1, N=2048 + 4), 0],
            [header(LOAD=1, N=4, MAGIC=0), 0],
            *([header(LOAD=1, N=4, MODULUS=m), 0] for m in range(len(moduli_of(dut)), 4)),
            *([header(LOAD=1, N=4) | 1 << bit, 0] for bit in (2, 3, 6, 7, 9, 15)),
            [header(LOAD=1, MULTIPLY=1, N=2, WEIGHT=3), 0, 0],
        ],
        Refusal.NO_OPERAND: [request(None, ternary)],
        Refusal.TOO_SHORT: [whole[:length] for length in range(1, len(whole))],
        Refusal.TOO_LONG: [[*whole, 0], [*request(big), 0]],
        Refusal.BAD_INDEX: [[by_index, *pack(big), index] for index in (9, 0x8009, 2048)],
    }
    for refusal, requests in cases.items():
        for words in requests:
            assert await host.exchange(words) == [trailer(refusal)]
            assert await host.read("ERROR") == ERROR["PACKET"]
            await host.clear()


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def a_refused_load_empties_its_slot_alone(dut):
    host = await connect(dut)
    big, ternary = random_operands(host.rng, 9, 3)
    for slot in 0, 1:
        await host.exchange(request(big, slot=1 - slot))
        await host.exchange(request(big, slot=slot))
        assert await host.exchange(request(big, slot=slot)[:-1]) == [trailer(Refusal.TOO_SHORT)]
        assert await host.exchange(request(None, ternary, slot)) == [trailer(Refusal.NO_OPERAND)]
        other = await host.exchange(request(None, ternary, 1 - slot))
        assert other == product_response(big, ternary)


@cocotb.test(timeout_time=10, timeout_unit="ms")
@cocotb.parametrize(pace=[PACES[0], PACES[-1]])
async def damaged_packets_get_one_answer_each(dut, pace):
    host, model = await connect(dut, pace), PacketModel(moduli_of(dut))
    trailers = set()
    for _ in range(20 if any(pace) else 60):
        words = damaged_request(host.rng)
        response = await host.exchange(words)
        assert response == model.answer(words), [hex(word) for word in words]
        trailers.add(response[-1])
    assert len(trailers) >= 3
    await host.check_product()


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def cycles_do_not_depend_on_the_data(dut):
    host = await connect(dut)
    n, weight, m = 53, 24, int(dut.M.value)
    counts = set()
    for _ in range(3):
        big, ternary = random_operands(host.rng, n, weight)
        await host.exchange(request(big))
        await host.exchange(request(None, ternary))
        counts.add(await host.read("CYCLES"))
    assert len(counts) == 1
    block = weight + (module_of(dut) == "ntru_stream_hls")  # whose loop rests between blocks
    assert 0 < counts.pop() - -(-n // m) * block <= weight + m + 100


@pytest.mark.parametrize(("design", "m"), [("lite", 8), ("stream", 6), ("axis", 3)])
def test_design(design, m, tmp_path):
    run_design(__file__, design, m, tmp_path)


def test_sves_keeps_to_its_modulus(tmp_path):
    run_design(__file__, "sves", 2, tmp_path, only="registers_after|each_refusal|its_modulus")


@pytest.mark.long
@pytest.mark.parametrize("m", [1, 2, 4, 10, 16, 64])
@pytest.mark.parametrize("design", [*DESIGNS, "axis"])
def test_design_at_other_sizes(design, m, tmp_path):
    run_design(__file__, design, m, tmp_path)
