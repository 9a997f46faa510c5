"""The timing diagram of docs/registers.md is what the multiplier's engine does."""

import cocotb
from cocotb.triggers import ReadOnly

from tests.common import ROOT
from tests.hdl.bench import Bench
from tests.hdl.harness import run_cocotb
from tests.hdl.packet_model import product_response, request

OPERANDS = [1, 2, 3], [0, 1, -1]
NAMES = dict(zip([*request(*OPERANDS), *product_response(*OPERANDS)], "HAIPT", strict=True))
SIGNALS = [
    f"{stream}_{signal}"
    for stream in ("request", "response")
    for signal in ("valid", "ready", "data", "last")
]
CYCLES, RESPONSE_ROOM = 35, 30


def symbol(bench, name):
    stream, signal = name.split("_")
    if signal in ("data", "last") and not bench[f"{stream}_valid"]:
        return ". "
    return f"{NAMES[bench[name]]} " if signal == "data" else "‾‾" if bench[name] else "__"


@cocotb.test()
async def diagram_is_a_trace(dut):
    bench = Bench(dut, wipe=0, request_valid=0, request_partial=0, response_ready=0)
    await bench.pulse("reset", cycles=8, request_data=0, request_last=0)
    await bench.tick(4)
    words, rows = request(*OPERANDS), dict.fromkeys(SIGNALS, "")
    for cycle in range(CYCLES):
        bench.set(request_valid=bool(words), request_last=len(words) == 1)
        bench.set(request_data=words[0] if words else 0, response_ready=cycle >= RESPONSE_ROOM)
        await ReadOnly()
        rows = {name: row + symbol(bench, name) for name, row in rows.items()}
        words = words[bench["request_ready"] :]
        await bench.tick()

    rows = {"cycle": "".join(f"{cycle:<10}" for cycle in range(0, CYCLES, 5)), **rows}
    diagram = "".join(f"{name:<16}{row}".rstrip() + "\n" for name, row in rows.items())
    assert diagram in (ROOT / "docs/registers.md").read_text(encoding="utf-8"), f"\n{diagram}"


def test_timing_diagram(tmp_path):
    run_cocotb(__file__, "multiplier_engine", tmp_path, {"M": 4})
