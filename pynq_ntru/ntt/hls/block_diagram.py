"""`ntt_core`, written to a block diagram: one pipelined loop, and a thread that runs it.

       .--> x --.
    slots > y --+--> M butterflies --> slots --> stored rows
       '--> w --'

A run of the loop is a pass over a polynomial. Each instruction is a few passes, which differ only
in where x, y and w come from. The ports are the RTL's, and no cycle count depends on a coefficient.
"""

from types import SimpleNamespace

from veriloggen.stream import Cat, Split, Uxor
from veriloggen.thread import Thread

from ...hls.core import Core, Signal
from ...hls.dataflow import Lookup, Pipeline, Value, any_of, chained, choose, give, select, sized
from ...hls.loop import Loop
from ...hls.memory import Memory
from ..packets import SIZES, Operation
from .butterfly import WIDTH, Residues, butterfly

SLOT, INDEX, PLACE = 5, 10, 13  # bits
SCRATCH, STORE_CYCLES = SIZES["SCRATCH_SLOT"], 4
FIELDS = {"operation": 4, "target": SLOT, "a": SLOT, "b": SLOT, "c": SLOT, "bits": 4}
INPUTS = {"wipe": 1, "modulus": 2, "last_index": INDEX, "start": 1, **FIELDS, "row_valid": 1}
INPUTS |= {"storing": 1, "store_slot": SLOT, "store_index": INDEX}

PASS = {
    **dict.fromkeys(("x", "y", "w", "target"), SLOT),
    "has_x": 1,  # or else x is 0
    "loads": 1,  # y comes from the request
    "scale": WIDTH,  # w, if this is not 0
    "shift": 4,  # if this is not 0, w is a twiddle factor, the same for each 2^shift places
    "reach": INDEX,  # these two: y's index is x's, OR the first, XOR the second
    "flip": 1,
    "spread": INDEX,  # in a transform, the bits of an index from `reach` up
    "inverse": 1,
}


def place_of(slot: Value, index: Value) -> Value:
    """Slots start at multiples of 256."""
    return chained(Cat(slot, sized(0, 8)) | index)


def lower_end(number: Value, spread: Value) -> Value:
    """Of the butterfly with this number: the bits in `spread` move up, to make room for a 0."""
    moved = chained(number & spread)
    return chained(number ^ moved) | Cat(moved[:-1], sized(0, 1))


class Slots:
    """Rows of M coefficients, in two halves by the parity of the row's number. So the two ends of
    a butterfly, which differ in one bit, never share a bank.
    """

    def __init__(self, core: Core, m: int) -> None:
        self.m, self.bits = m, m.bit_length()
        self.banks = [Memory(core, WIDTH, PLACE - self.bits) for _ in range(2 * m)]

    def bank_of(self, place: Value) -> Value:
        half = Uxor(place[self.bits - 1 :])
        return half if self.m == 1 else Cat(half, place[: self.bits - 1])

    def read(self, places: list[Value]) -> list[Value]:
        """They are among 2M neighbours, which have one address."""
        found = [bank.read(places[0][self.bits :]) for bank in self.banks]
        return [select(self.bank_of(place), found) for place in places]

    def write(self, places: list[Value], values: list[Value], whens: list[Value]) -> None:
        """The lower ends, which share an address, and then the upper ends."""
        homes, lower, upper = list(map(self.bank_of, places)), places[0], places[self.m]
        for half in 0, 1:
            address = choose(homes[0][-1] == half, lower, upper)[self.bits :]
            for bank in range(half * self.m, (half + 1) * self.m):
                hits = [when & (home == bank) for home, when in zip(homes, whens, strict=True)]
                end = any_of([choose(hit, sized(i, self.bits)) for i, hit in enumerate(hits)])
                self.banks[bank].write(address, select(end, values), any_of(hits))


def twiddle(core: Core, entry: Value) -> Value:
    """From the RTL's table of roots."""

    def connect(address: Signal, root: Signal) -> None:
        core.part("ntt_twiddle_rom", {"READERS": 1}, addresses=address, twiddles=root)

    return Lookup(entry, WIDTH, connect)


def compute(core: Core, m: int, slots: Slots, n: Signal) -> tuple[Loop, int]:
    """The loop, and the depth of its pipeline."""
    fed = core.wire("fed")
    loop, pipe = Loop(core, m, when=fed, **PASS), Pipeline(core, reset=False)
    fed.assign(core.row_valid | ~loop.settings["loads"])
    now = {name: pipe.take(setting) for name, setting in loop.settings.items()}
    valid, step, modulus, size = map(pipe.take, (loop.steps, loop.index, core.modulus, n))

    lowers = [lower_end(chained(step[:INDEX] | lane), now["spread"]) for lane in range(m)]
    uppers = [chained(chained(lower | now["reach"]) ^ now["flip"]) for lower in lowers]
    xs, ys, ws = (
        slots.read([place_of(now[operand], index) for index in indices])
        for operand, indices in (("x", lowers), ("y", uppers), ("w", lowers))
    )

    # ntt_twiddle_rom lists the tables. A root's inverse is minus the one in the mirrored place.
    table = select(modulus, [sized(0, 11), sized(256, 11), *[choose(size[9], size, 1024)] * 2])
    mirror, mod = choose(now["inverse"], size - 1), Residues(modulus)
    loaded, results = Split(pipe.take(core.loaded_row), 16, reverse=True), []
    for lower, x, y, w, raw in zip(lowers, xs, ys, ws, loaded, strict=True):
        entry = chained(size | chained(lower ^ mirror)) >> now["shift"]
        is_one = now["flip"] & lower[0]  # of a pair, only one half meets gamma
        root = twiddle(core, choose(is_one, sized(0, 11), chained(table | entry)))
        factor = choose(now["shift"] != 0, root, choose(now["scale"] != 0, now["scale"], w))
        operands = choose(now["has_x"], x), choose(now["loads"], raw, y), factor
        results.append(butterfly(mod, now["inverse"], *operands))

    places = [place_of(now["target"], index) for index in lowers + uppers]
    values = [result[end] for end in (0, 1) for result in results]
    slots.write(places, values, [valid] * m + [valid & (now["spread"] != 0)] * m)
    return loop, pipe.schedule()


def store(core: Core, m: int, slots: Slots) -> None:
    """The row that holds `store_index`."""
    pipe = Pipeline(core, reset=False)
    index = chained(pipe.take(core.store_index) & sized(1024 - m, INDEX))
    first = place_of(pipe.take(core.store_slot), index)
    give(Cat(*slots.read([first | sized(lane, PLACE) for lane in range(m)])[::-1]), core.stored_row)
    depth = pipe.schedule()
    assert depth == STORE_CYCLES, f"ntt_storer cannot wait {depth} cycles for a row"


def describe(m: int) -> Core:
    """The core with `m` butterflies."""
    outputs = {"idle": 1, "readable": 1, "stored_row": WIDTH * m}
    core = Core("ntt_core", {"M": m}, {**INPUTS, "loaded_row": 16 * m}, outputs)
    operation, target, a, b, c, bits = (core.held(getattr(core, f), core.start) for f in FIELDS)
    n, pairs, slots = core.register("n", INDEX + 1), core.register("pairs"), Slots(core, m)
    core.seq(n(core.last_index + 1), pairs(core.modulus == 0))  # mod 3329 a stage is left out
    passes, depth = compute(core, m, slots, n)
    store(core, m, slots)
    core.readable.assign(core.idle)
    assert depth < SIZES["MIN_N"] // m, "a product of pairs would read its scratch too early"

    asked = SimpleNamespace(**{each.name: operation == each.value for each in Operation})
    adds = asked.MULTIPLY_ADD

    def execute() -> None:
        while True:
            core.wait(core.start, waiting=core.idle)
            if asked.LOAD:  # first, as its rows do not wait
                passes.run(n, target=target, loads=1, scale=1)
            elif asked.FORWARD or asked.INVERSE:
                stages = 8 + (n >> 9) - pairs
                for done in range(stages):
                    stage = (done if asked.INVERSE else stages - 1 - done) + pairs
                    source = target if done else a
                    passes.run(
                        n >> 1,
                        spacing=n // (4 * m) + depth,  # the first half has been written
                        target=target, x=source, has_x=1, y=source, inverse=asked.INVERSE,
                        shift=stage + 1, reach=1 << stage, spread=1024 - (1 << stage),
                    )  # fmt: skip
            elif asked.ADD or asked.SUBTRACT:
                minus_one = 3328 if pairs else 7680 if core.modulus == 1 else 12288
                sign = 1 if asked.ADD else minus_one
                passes.run(n, target=target, x=a, has_x=1, y=b, scale=sign)
            elif asked.COMPRESS:
                passes.run(n, target=target, y=a, scale=1 << bits)
            elif pairs:
                # (a0 + a1 X) b mod X^2 - gamma is a1 (X b) + a0 b, and X b is gamma b1 + b0 X.
                passes.run(n, target=SCRATCH, y=b, flip=1, shift=1)
                passes.run(n, target=SCRATCH, x=c, has_x=adds, y=a, reach=1, w=SCRATCH)
                passes.run(n, target=target, x=SCRATCH, has_x=1, y=a, reach=1, flip=1, w=b)
            else:
                passes.run(n, target=target, x=c, has_x=adds, y=a, w=b)
            passes.join(depth)

    Thread(core.module, "execute", core.clk, core.reset, execute, datawidth=16).start()
    return core
