"""Our placer, on made-up dies and netlists whose best placements are known."""

import itertools
import random
import re
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

from pynq_ntru.errors import BuildError
from pynq_ntru.flow.annealer import placement
from pynq_ntru.flow.annealer.problem import Device, Problem, Room

OUTPUTS = re.compile(r"O\d|Q|CO3|DO")
CLOCK = 1


def cell(kind, attributes=(), **ports):
    return {
        "type": kind,
        "attributes": dict.fromkeys(attributes, "1"),
        "connections": {port: [net] for port, net in ports.items()},
        "port_directions": {p: "output" if OUTPUTS.fullmatch(p) else "input" for p in ports},
    }


def die(side):
    """Slices, of which the first column can be memory, and a block RAM at the edge."""
    sites = [
        (f"X{x}Y{y}/SLICE", x, y, Room.LOGIC_SLICE if x else Room.MEMORY_SLICE)
        for x, y in itertools.product(range(side), repeat=2)
    ]
    return Device([*sites, ("BRAM", side, 0, Room.BLOCK_RAM)], {})


def point(bel):
    return tuple(map(int, re.match(r"X(\d+)Y(\d+)", bel).groups()))


def shift_register(length, enables=1):
    """In no order, so that the order gives nothing away."""
    cells = {}
    for i in random.Random(1).sample(range(length), length):
        cells[f"lut{i}"] = cell("SLICE_LUTX", A1=1000 + 2 * i, O6=1001 + 2 * i)
        enable = 10 + i % enables
        cells[f"ff{i}"] = cell("SLICE_FFX", CK=CLOCK, CE=enable, D=1001 + 2 * i, Q=1002 + 2 * i)
    return cells


def mixed():
    cells = shift_register(40, enables=3)
    for i in range(3):
        cells[f"sum{i}"] = cell("SLICE_LUTX", A1=1002 + 20 * i, O6=200 + i)
        cells[f"carry{i}"] = cell("CARRY4", CIN=300 + i, S0=200 + i, CO3=301 + i)
    for i in range(4):
        cells[f"ram/DPR{i}"] = cell("SLICE_LUTX", ["X_LUT_AS_DRAM"], A1=1080, O6=400 + i)
    for i in range(2):
        cells[f"half{i}"] = cell("RAMB18E1_RAMB18E1", DI=400 + i, DO=500 + i)
    return cells


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    return tmp_path_factory.mktemp("annealer")


@pytest.fixture(scope="module")
def places(work):
    return placement.anneal(Problem(mixed(), die(6)), work, seed=1)


def test_every_cell_has_a_bel_to_itself(places):
    assert places.keys() == mixed().keys()
    assert len(set(places.values())) == len(places)
    assert {places["half0"], places["half1"]} == {f"BRAM/RAMB18_X0Y{y}.RAMB18E1" for y in (0, 1)}


def test_the_flip_flops_of_a_slice_share_their_enable(places):
    enables = defaultdict(set)
    for i in range(40):
        enables[point(places[f"ff{i}"])].add(i % 3)
    assert {len(found) for found in enables.values()} == {1}


def test_a_flip_flop_is_in_the_lane_of_its_lut(places):
    for i in range(40):
        assert places[f"ff{i}"] == places[f"lut{i}"].replace("6LUT", "FF")


def test_a_carry_chain_climbs_one_column_with_its_luts(places):
    x, y = point(places["carry0"])
    for i in range(3):
        assert places[f"carry{i}"] == f"X{x}Y{y - i}/SLICE.CARRY4"
        assert places[f"sum{i}"] == f"X{x}Y{y - i}/SLICE.A6LUT"


def test_a_lut_ram_fills_a_slice_that_can_be_memory(places):
    _, y = point(places["ram/DPR0"])
    assert [places[f"ram/DPR{i}"] for i in range(4)] == [f"X0Y{y}/SLICE.{c}6LUT" for c in "ABCD"]


def test_a_seed_gives_one_placement(places, work):
    assert placement.anneal(Problem(mixed(), die(6)), work, seed=1) == places
    assert placement.anneal(Problem(mixed(), die(6)), work, seed=2) != places


def test_a_shift_register_is_laid_nearly_end_to_end(work):
    """The least is a step for each slice of four stages, 49. By chance it would be about 1,000."""
    found = placement.anneal(Problem(shift_register(200), die(8)), work, seed=1)
    points = [point(found[f"ff{i}"]) for i in range(200)]
    assert sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in itertools.pairwise(points)) < 100


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (shift_register(17), "does not fit"),
        (shift_register(10, enables=5), "too few slices"),
        ({"deep/SP": cell("SLICE_LUTX", ["X_LUT_AS_DRAM"])}, "deep/SP: it is no RAM32M"),
    ],
)
def test_what_cannot_be_placed_is_refused(cells, cause, work):
    with pytest.raises(BuildError, match=cause):
        placement.anneal(Problem(cells, die(2)), work, seed=1)


def test_it_compiles_without_warnings():
    source = Path(placement.__file__).with_name("anneal.cpp")
    warnings = ("-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror")
    subprocess.run(["g++", "-std=c++17", "-fsyntax-only", *warnings, source], check=True)
