"""The proof of equivalence, on netlists small enough to see what differs."""

import copy
import itertools
import random

import pytest

from pynq_ntru.errors import BitstreamError
from pynq_ntru.flow.check.proof import prove_equivalent
from pynq_ntru.flow.check.reference import read_netlist
from pynq_ntru.flow.check.tables import simplify

FABRIC_CLOCK, CLOCK = 2, 3
INPUTS = list(range(100, 148))
XOR, AND_NOT = 0b0110, 0b0010


class Module:
    """A netlist as Yosys writes it, between the PS7's GPIO pins."""

    def __init__(self):
        self.cells, self.results, self._nets = {}, ["0"], itertools.count(200)
        ports = {"FCLKCLK": [FABRIC_CLOCK, 4], "EMIOGPIOO": INPUTS, "EMIOGPIOI": self.results}
        directions = {"FCLKCLK": "output", "EMIOGPIOO": "output", "EMIOGPIOI": "input"}
        self.add("processor", "PS7", ports)["port_directions"] = directions
        self.add("buffer", "BUFG", {"I": [FABRIC_CLOCK], "O": [CLOCK]})

    def add(self, name, kind, connections, **parameters):
        written = {k: v if isinstance(v, str) else f"{v:b}" for k, v in parameters.items()}
        self.cells[name] = {"type": kind, "connections": connections, "parameters": written}
        return self.cells[name]

    def net(self):
        return next(self._nets)

    def lut(self, table, inputs, name=None):
        output = self.net()
        pins = {f"I{place}": [net] for place, net in enumerate(inputs)}
        self.add(name or f"lut{output}", f"LUT{len(inputs)}", {**pins, "O": [output]}, INIT=table)
        return output

    def register(self, name, data, reset="0"):
        output = self.net()
        pins = {"C": [CLOCK], "CE": ["1"], "D": [data], "Q": [output]}
        self.add(name, "FDRE", pins | {pin: [reset] for pin in ("R", "S", "CLR")}, INIT=0)
        return output

    def equals(self, name, value):
        """True for one value of the inputs in 2^36, which no random trial will meet."""
        parts = [self.lut(1 << (value >> i & 63), INPUTS[i : i + 6]) for i in range(0, 36, 6)]
        return self.lut(1 << 63, parts, name)

    def circuit(self):
        return read_netlist({"cells": self.cells, "netnames": {}})


def sample(second_value=0x2_4680_ACE1):
    module = Module()
    # Two registers that only the solver can tell apart.
    first = module.register("first", module.equals("is_first", 0x9_1357_9BDF))
    second = module.register("second", module.equals("is_second", second_value))
    module.results.append(module.register("either", module.lut(XOR, [first, second]), INPUTS[40]))
    module.results.append(
        module.lut(AND_NOT, [module.register("a", INPUTS[41]), INPUTS[42]], "gate")
    )
    module.results.append(word := module.net())
    pins = {"WCLK": [CLOCK], "WE": [INPUTS[43]], "DIA": [INPUTS[44]], "DOA": [word]}
    module.add("lut_ram", "RAM32M", pins | {"ADDRA": INPUTS[:5], "ADDRD": INPUTS[5:10]})
    module.results.append(word := module.net())
    pins = {"CLKARDCLK": [CLOCK], "ENARDEN": ["1"], "ADDRARDADDR": INPUTS[:16], "DOADO": [word]}
    pins |= {"DIADI": INPUTS[16:48], "WEA": [INPUTS[45]] * 4}
    module.add("block_ram", "RAMB36E1", pins, READ_WIDTH_A=18, WRITE_WIDTH_A=18)
    return module


def test_order_buffers_and_swapped_lut_inputs_make_no_difference(abc, tmp_path):
    other = sample()
    gate = other.cells["gate"]
    pins = gate["connections"]
    pins["I0"], pins["I1"] = pins["I1"], [other.lut(0b10, pins["I0"])]
    gate["parameters"]["INIT"] = "0100"
    other.register("unused", INPUTS[0])
    other.cells = dict(reversed(other.cells.items()))
    calls = []

    def counted(commands):
        calls.append(commands)
        return abc(commands)

    assert prove_equivalent(sample().circuit(), other.circuit(), counted, tmp_path) > 100
    assert len(calls) == 2, "the first answer should have told the two rare registers apart"


@pytest.mark.parametrize(
    ("cell", "field", "change", "cause"),
    [
        ("a", "parameters", {"INIT": "1"}, "register.*its initial value"),
        ("a", "connections", {"C": [FABRIC_CLOCK]}, "register.*the logic before it"),
        ("a", "connections", {"CE": [INPUTS[0]]}, "register.*the logic before it"),
        ("either", "type", "FDSE", "register.*the logic before it"),
        ("either", "type", "FDCE", "PS7's pins"),
        ("gate", "parameters", {"INIT": "0100"}, "PS7's pins"),
        ("gate", "connections", {"I1": [999]}, "does not drive 999"),
        ("lut_ram", "parameters", {"INIT_A": "1"}, "LUT RAM.*its initial value"),
        ("lut_ram", "connections", {"ADDRD": INPUTS[9:4:-1]}, "LUT RAM|PS7's pins"),
        ("block_ram", "parameters", {"INIT_7F": "1"}, "block RAM.*its initial value"),
        ("block_ram", "parameters", {"WRITE_MODE_A": "READ_FIRST"}, "block RAM.*its mode"),
        ("block_ram", "parameters", {"READ_WIDTH_A": f"{36:b}"}, "block RAM.*its mode"),
        ("block_ram", "connections", {"ENARDEN": ["0"]}, "block RAM.*the logic before it"),
    ],
)
def test_a_difference_is_found(abc, tmp_path, cell, field, change, cause):
    changed = sample()
    entry = changed.cells[cell] = copy.deepcopy(changed.cells[cell])
    entry[field] = change if field == "type" else entry[field] | change
    with pytest.raises(BitstreamError, match=cause):
        prove_equivalent(sample().circuit(), changed.circuit(), abc, tmp_path)


def test_a_difference_that_no_trial_meets_is_found_by_the_solver(abc, tmp_path):
    netlist, changed = sample().circuit(), sample(second_value=0x2_4680_ACE0).circuit()
    assert prove_equivalent(netlist, changed, lambda _: "UNSATISFIABLE", tmp_path)
    with pytest.raises(BitstreamError, match=r"register.*the logic before it"):
        prove_equivalent(netlist, changed, abc, tmp_path)


@pytest.mark.parametrize("report", ["", "UNDECIDED", "Cannot open input file"])
def test_only_a_clear_answer_counts(tmp_path, report):
    with pytest.raises(BitstreamError, match="could not decide"):
        prove_equivalent(sample().circuit(), sample().circuit(), lambda _: report, tmp_path)


def test_a_loop_of_logic_is_refused():
    module = Module()
    module.results.append(module.lut(XOR, [INPUTS[0], 200]))
    with pytest.raises(BitstreamError, match="a loop of logic"):
        module.circuit()


def test_a_simplified_table_is_the_same_function():
    generator = random.Random(1)
    for _ in range(300):
        inputs = generator.choices(range(7), k=generator.randint(0, 6))
        table = generator.getrandbits(64) & generator.getrandbits(64)
        simple, kept = simplify(table, inputs)
        assert list(kept) == sorted(set(kept) - {0, 1})
        for values in itertools.product([0], [1], *[(0, 1)] * 5):
            row, short = (sum(values[s] << i for i, s in enumerate(x)) for x in (inputs, kept))
            assert table >> row & 1 == simple >> short & 1
