"""`ternary_multiplier`, written to a block diagram. Each arrow is a pipelined loop.

    words ---load---> operands --.
                                 +--accumulate--> product --send--> words
    indices --note--> terms -----'

As in the RTL, M units sum a block of M outputs, a term in each cycle, and no cycle count depends on
the data. The ports are the RTL's, but `weight` must hold as long as `n` does.
"""

from veriloggen.stream import Cat, ReduceAdd, Reg, Split
from veriloggen.thread import Thread

from ...hls.core import Core, Signal
from ...hls.dataflow import Pipeline, Value, any_of, chained, choose, give, select, sized
from ...hls.loop import Loop
from ...hls.memory import Memory

WIDTH, INDEX, LANES = 13, 11, 4  # the bits of a coefficient and of an index; coefficients in a word
WORD = LANES * WIDTH
INPUTS = {"wipe": 1, "n": INDEX, "slot": 1, "load_valid": 1, "load_data": WORD, "load_last": 1}
INPUTS |= {"start": 1, "weight": INDEX, "index_valid": 1, "index": INDEX, "index_negative": 1}
INPUTS |= {"result_ready": 1}
OUTPUTS = {"load_ready": 1, "index_ready": 1, "result_valid": 1, "result_data": WORD}
OUTPUTS |= {"result_last": 1}


class Coefficients:
    """An array in four banks, so that any four neighbours move in one cycle."""

    def __init__(self, core: Core, place_bits: int) -> None:
        self.banks = [Memory(core, WIDTH, place_bits - 2) for _ in range(LANES)]

    def read(self, place: Value) -> list[Value]:
        found = [bank.read((place + (3 - lane))[2:]) for lane, bank in enumerate(self.banks)]
        return [select(place[:2], found[lane:] + found[:lane]) for lane in range(LANES)]

    def write(self, place: Value, four: list[Value], when: Value) -> None:
        for lane, bank in enumerate(self.banks):
            mine = select(place[:2], [four[lane - skew] for skew in range(LANES)])
            bank.write((place + (3 - lane))[2:], mine, when)


def load(core: Core, operands: Coefficients) -> None:
    """The first word goes in again after the end, so that no read of four has to wrap around."""
    loop, pipe = Loop(core, LANES, when=core.load_valid), Pipeline(core)
    loop.start(core.load_valid, core.n)
    core.load_ready.assign(loop.running)

    valid, index, word, slot = map(pipe.take, (loop.steps, loop.index, core.load_data, core.slot))
    again, first = pipe.take(loop.ends).prev(1), Reg(word, when=chained(index == 0))
    place = choose(again, Cat(slot, pipe.take(core.n)).prev(1), Cat(slot, index[:INDEX]))
    operands.write(place, Split(choose(again, first, word), WIDTH, reverse=True), valid | again)
    pipe.schedule()


def note(core: Core, terms: Memory) -> Loop:
    """Keep the signed indices, which every block needs."""
    loop, pipe = Loop(core, when=core.index_valid), Pipeline(core)
    loop.start(core.start, core.weight)
    core.index_ready.assign(loop.running)

    term = Cat(pipe.take(core.index_negative), pipe.take(core.index))
    terms.write(pipe.take(loop.index), term, pipe.take(loop.steps))
    pipe.schedule()
    return loop


def accumulate(
    core: Core, m: int, operands: Coefficients, terms: Memory, product: Coefficients
) -> tuple[Loop, Signal]:
    """A run is a block. Also gives a pulse for each block that has been written."""
    loop, pipe = Loop(core, block=INDEX), Pipeline(core)
    n, slot, weight = map(pipe.steady, (core.n, core.slot, core.weight))
    number, last, block = map(pipe.take, (loop.index, loop.ends, loop.settings["block"]))

    term = terms.read(number)
    start = sized(block, INDEX + 1) - term[:INDEX]
    negative, counts, first = term[INDEX], number < weight, number == 0
    words = []
    # Each group of four units is a cycle behind the one before, so they finish one at a time.
    for late, offset in enumerate(range(0, m, LANES)):
        place = start.prev(late) + sized(offset, INDEX)
        place += chained(choose(place[INDEX], n))
        # With no enable, Yosys 0.66 would misread Veriloggen's sum, and drop its first term.
        controls, sums = {"enable": counts.prev(late), "reset": first.prev(late)}, []
        for coefficient in operands.read(Cat(slot, place[:INDEX]))[: m - offset]:
            addend = choose(negative.prev(late), chained(-coefficient), coefficient)
            sums.append(ReduceAdd(addend, **controls, width=WIDTH, signed=False))
        output = block.prev(late) + sized(offset, INDEX)
        word = Cat(sized(1, 1), output, sized(Cat(*reversed(sums)), WORD))
        words.append(choose(last.prev(late), word))

    word = any_of(words)
    product.write(word[WORD:-1], Split(word[:WORD], WIDTH, reverse=True), when=word[-1])
    written = give(last.prev(len(words) - 1), core.wire("written"))
    pipe.schedule()
    return loop, written


def send(core: Core, m: int, product: Coefficients, block_written: Signal) -> Loop:
    """Follow the blocks as they are written. Only this loop can be held up from outside."""
    known, level, may_send = core.register("known", INDEX), core.wire("level", 6), core.wire("may")
    core.seq.If(core.start)(known(0)).Elif(block_written)(known.add(m))
    loop, pipe = Loop(core, LANES, when=may_send), Pipeline(core)
    loop.start(core.start, core.n)
    may_send.assign((level < 16) & ((known[2:] > loop.index[2:]) | (known >= core.n)))

    place, n = Cat(pipe.take(loop.index)[2:], sized(0, 2)), pipe.steady(core.n)
    four = [choose(place + lane < n, each) for lane, each in enumerate(product.read(place))]
    word = give(Cat(pipe.take(loop.ends), *reversed(four)), core.wire("word", WORD + 1))
    push, oldest = give(pipe.take(loop.steps), core.wire("push")), core.wire("oldest", WORD + 1)
    pipe.schedule()

    ports = {"reset": core.reset, "wipe": core.wipe, "push": push, "in_data": word, "level": level}
    ports |= {"out_valid": core.result_valid, "out_ready": core.result_ready, "out_data": oldest}
    core.part("lut_fifo", {"WIDTH": WORD + 1}, **ports)
    core.result_data.assign(oldest[:WORD])
    core.result_last.assign(oldest[WORD])
    return loop


def describe(m: int) -> Core:
    """The core with `m` units."""
    core = Core("ternary_multiplier", {"M": m, "WIDTH": WIDTH}, INPUTS, OUTPUTS)
    operands, product = Coefficients(core, 1 + INDEX), Coefficients(core, INDEX)
    terms = Memory(core, 1 + INDEX, INDEX)
    load(core, operands)
    noting = note(core, terms)
    summing, block_written = accumulate(core, m, operands, terms, product)
    sending = send(core, m, product, block_written)

    def multiply() -> None:
        while True:
            core.wait(sending.running and not noting.running)
            for block in range(0, core.n, m):
                summing.run(
                    core.weight if core.weight else 1, spacing=(m - 1) // LANES, block=block
                )
            core.wait(not sending.running)

    Thread(core.module, "multiply", core.clk, core.reset, multiply, datawidth=INDEX + 1).start()
    return core
