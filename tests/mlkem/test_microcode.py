"""The assembler: its ROM is current, and its waits hold whatever time each unit takes."""

import random

import pytest

from pynq_ntru.mlkem.microcode import rom, scheduler
from pynq_ntru.mlkem.microcode.encoding import NO_LIMIT, Unit, encode
from pynq_ntru.mlkem.microcode.programs import PROGRAMS
from pynq_ntru.mlkem.packets import RANKS


def test_the_rom_is_current():
    assert rom.PATH.read_text() == rom.verilog(), "run `make headers`"


def test_a_value_too_large_for_its_field_is_refused():
    with pytest.raises(ValueError, match="8 does not fit the field slot"):
        encode(Unit.TRANSFORM, {"slot": 8}, {})


def hazards(program, scheduled, rng):
    """Run the sequencer with random latencies, and give the steps that overtake another."""
    now, starts, ends, by_unit = 0, {}, {}, {unit: [0] * NO_LIMIT * 2 for unit in Unit}
    for step, limits in scheduled:
        waits = (by_unit[unit][-1 - limit] for unit, limit in limits.items())
        starts[step] = now = max(now + 1, *waits)
        ends[step] = max(now + 10 ** rng.randrange(5), by_unit[step.unit][-1])
        by_unit[step.unit].append(ends[step])
    for place, step in enumerate(program):
        for earlier in program[:place]:
            in_one_pipeline = step.unit == earlier.unit == Unit.MULTIPLY
            shared = (earlier.reads | earlier.writes) & step.writes or earlier.writes & step.reads
            if step.unit == earlier.unit and starts[step] < starts[earlier]:
                yield step.text
            if shared and not in_one_pipeline and starts[step] < ends[earlier]:
                yield step.text


@pytest.mark.parametrize("k", RANKS)
@pytest.mark.parametrize("command", PROGRAMS, ids=lambda command: command.name)
def test_no_step_overtakes_one_that_it_depends_on(command, k):
    program, rng = list(PROGRAMS[command](k)), random.Random(k)
    scheduled = list(scheduler.schedule(program))
    assert len(scheduled) == len(program)
    assert [text for _ in range(5) for text in hazards(program, scheduled, rng)] == []
    careless = [(step, {step.unit: limits[step.unit]}) for step, limits in scheduled]
    assert [text for _ in range(5) for text in hazards(program, careless, rng)] != []
