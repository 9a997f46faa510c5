"""What each unit can be told to do, with the places that it then reads and writes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from .encoding import REJECTION_OFFSET, Hash, Source, Unit

Place = tuple[str, int]  # a memory, and a word or a polynomial in it

# Cycles, roughly. They only order the instructions: no result depends on them.
_SWEEP, _BLOCK, _MOVE, _SAMPLE = 131, 49, 12, 170
_LATENCIES = {Unit.DECODE: 14, Unit.TRANSFORM: 245, Unit.MULTIPLY: 28, Unit.ENCODE: 19}


@dataclass(frozen=True)
class Words:
    """A named run of words in the store, or in the encoder's output."""

    name: str
    address: int
    count: int
    source: Source = Source.STORE

    def part(self, name: str, start: int, count: int) -> "Words":
        """A shorter run inside this one."""
        return Words(name, self.address + start, count, self.source)

    @property
    def places(self) -> set[Place]:
        """Each of its words."""
        memory = "encoded" if self.source == Source.ENCODED else "store"
        return {(memory, self.address + i) for i in range(self.count)}


@dataclass(frozen=True, eq=False)
class Step:
    """An instruction that has yet to be scheduled."""

    unit: Unit
    text: str
    fields: Mapping[str, int]
    reads: set[Place] = field(default_factory=set)
    writes: set[Place] = field(default_factory=set)
    move_cycles: int = 0

    @property
    def latency(self) -> int:
        """Cycles from its start until its results may be used."""
        return self.move_cycles or _SWEEP + _LATENCIES[self.unit]


def _move(
    text: str, words: Words, fields: Mapping[str, int], writes: Iterable[Place] = (), extra: int = 0
) -> Step:
    run = {"source": words.source, "address": words.address, "count": words.count}
    cycles = _MOVE + words.count + extra
    return Step(Unit.MOVE, text, {**run, **fields}, words.places, set(writes), cycles)


def receive(to: Words) -> Step:
    """Store the request's next words."""
    fields = {"source": Source.REQUEST, "count": to.count, "to": to.address}
    return Step(Unit.MOVE, f"receive {to.name}", fields, set(), to.places, _MOVE + 3 * to.count)


def send(words: Words) -> Step:
    """Add words to the response."""
    return _move(f"send {words.name}", words, {"send": 1})


def send_choice(accepted: Words, rejected: Words) -> Step:
    """Send one run if the comparison found no difference, and otherwise the other."""
    if rejected.address != accepted.address + REJECTION_OFFSET or accepted.address % 16:
        raise ValueError("a choice is between addresses that differ in one bit")
    text = f"send {accepted.name} or {rejected.name}"
    return _move(text, accepted, {"send": 1, "source": Source.CHOICE})


def copy(words: Words, to: Words) -> Step:
    """Bring encoded words into the store."""
    return _move(f"store {words.name}", words, {"store": 1, "to": to.address}, to.places)


def compare(words: Words, *, first: bool) -> Step:
    """Note any difference between encoded words and those at the same addresses of the store."""
    return _move(f"compare {words.name}", words, {"compare": 1, "first": first})


def absorb(function: Hash, words: Words, *, first: bool, also_send: bool = False) -> Step:
    """Hash part of a message. The next step that hashes goes on with it."""
    fields = {"absorb": 1, "hash": function, "first": first, "send": also_send}
    text = f"{'send and ' * also_send}absorb {words.name}"
    return _move(text, words, fields, extra=2 * words.count)


def digest(
    function: Hash,
    words: Words,
    to: Words,
    nonce: int = 0,
    *,
    first: bool = True,
    also_send: bool = False,
) -> Step:
    """Hash a message, or its last part, into the store."""
    fields = {"absorb": 1, "finish": 1, "hash": function, "nonce": nonce, "first": first}
    output = {"to": to.address, "output": to.count, "send": also_send}
    arguments = f"{'' if first else '..., '}{words.name}{f', {nonce}' * (function == Hash.PRF)}"
    text = f"{f'send {words.name}; ' * also_send}{to.name} = {function.name}({arguments})"
    blocks = 1 + (words.count + to.count - 5) // 17
    return _move(text, words, {**fields, **output}, to.places, blocks * _BLOCK + to.count)


def sample(rho: Words, row: int, column: int, to: int) -> Step:
    """Draw an entry of the matrix into a slot of the keys."""
    fields = {"absorb": 1, "finish": 1, "first": 1, "hash": Hash.XOF, "nonce": 4 * row + column}
    text = f"key[{to}] = A[{row}, {column}]"
    return _move(text, rho, {**fields, "to": to}, [("key", to)], _BLOCK + _SAMPLE)


def decode(words: Words, to: int, *, noise: bool = False, key: bool = False) -> Step:
    """Make a polynomial of words. Their number gives the bits in a coefficient."""
    memory = "key" if key else "decoded"
    fields = {"address": words.address, "bits": words.count // 4, "noise": noise, "key": key}
    text = f"{memory}[{to}] = {'noise' if noise else 'decode'}({words.name})"
    return Step(Unit.DECODE, text, {**fields, "to": to}, words.places, {(memory, to)})


def transform(slot: int, to: int, *, inverse: bool = False) -> Step:
    """The NTT of a decoded polynomial, or the inverse NTT of a sum."""
    memory = "sum" if inverse else "decoded"
    text = f"transformed[{to}] = {'inverse ' * inverse}NTT({memory}[{slot}])"
    fields = {"inverse": inverse, "slot": slot, "to": to}
    return Step(Unit.TRANSFORM, text, fields, {(memory, slot)}, {("transformed", to)})


def multiply(key: int, slot: int, to: int, *, add: bool) -> Step:
    """Start a sum with a product, or add one to it."""
    text = f"sum[{to}] {'+' * add}= key[{key}] * transformed[{slot}]"
    fields = {"key": key, "slot": slot, "add": add, "to": to}
    return Step(Unit.MULTIPLY, text, fields, {("key", key), ("transformed", slot)}, {("sum", to)})


def encode(
    slot: int,
    to: Words,
    *,
    decoded: tuple[int, ...] = (),
    of_sum: int | None = None,
    subtract: bool = False,
) -> Step:
    """Pack a transformed polynomial, with one or two decoded ones or a sum added or taken away."""
    fields = {"slot": slot, "bits": to.count // 4, "to": to.address, "subtract": subtract}
    terms = [("transformed", slot), *(("decoded", addend) for addend in decoded)]
    for name, addend in zip(("first", "second"), decoded, strict=False):
        fields |= {name: addend, f"{name}_decoded": 1}
    if of_sum is not None:
        fields |= {"second": of_sum, "second_sum": 1}
        terms.append(("sum", of_sum))
    total = (" - " if subtract else " + ").join(f"{memory}[{at}]" for memory, at in terms)
    return Step(Unit.ENCODE, f"{to.name} = encode({total})", fields, set(terms), to.places)
