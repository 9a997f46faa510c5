"""Truth tables as integers: bit k is the value when the inputs spell k, lowest first."""

from collections.abc import Sequence
from functools import cache


def simplify(table: int, inputs: Sequence[int]) -> tuple[int, tuple[int, ...]]:
    """The same function of as few inputs as may be, in ascending order. 0 and 1 are constants."""
    order = [0, 1, *sorted(set(inputs) - {0, 1})]
    table, kept = _simplify(table, tuple(order.index(signal) for signal in inputs))
    return table, tuple(order[rank] for rank in kept)


@cache
def _simplify(table: int, ranks: tuple[int, ...]) -> tuple[int, tuple[int, ...]]:
    def over(variables: list[int]) -> int:
        """The table when only `variables` vary, and all but the constant 1 are otherwise 0."""
        weights = [sum(1 << pin for pin, r in enumerate(ranks) if r == v) for v in (1, *variables)]
        rows = weights[:1]
        for weight in weights[1:]:
            rows += [row + weight for row in rows]
        return sum((table >> row & 1) << place for place, row in enumerate(rows))

    variables = sorted(set(ranks) - {0, 1})
    whole = over(variables)
    rows = range(1 << len(variables))
    kept = [
        variable
        for place, variable in enumerate(variables)
        if any((whole >> row ^ whole >> (row ^ 1 << place)) & 1 for row in rows)
    ]
    return over(kept), tuple(kept)
