"""Tries a student's function on an exercise's cases. Feedback never holds an expected value."""

import copy
import traceback
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from ...ntru.packets import Q
from ...ntru.ring import Coefficients

SOLVED, NOT_YET, NOT_STARTED = "solved", "not yet", "not started"
_COLOURS = {SOLVED: "#009E73", NOT_YET: "#D55E00", NOT_STARTED: "#888888"}
_LONGEST_SHOWN = 12  # coefficients of a wrong answer


class MistakeError(Exception):
    """What is wrong with an answer, in words for the student."""


@dataclass(frozen=True)
class Case:
    """One call of the student's function. `judge` raises MistakeError at a wrong result."""

    label: str
    arguments: tuple[Any, ...]
    judge: Callable[[Any], None]


@dataclass(frozen=True, repr=False)
class Verdict:
    """How an exercise stands. It is true once that is solved."""

    exercise: str
    state: str
    feedback: str

    def __bool__(self) -> bool:
        return self.state == SOLVED

    def __repr__(self) -> str:
        return f"{self.exercise}: {self.state}. {self.feedback}"

    def _repr_html_(self) -> str:
        style = f"border-left:5px solid {_COLOURS[self.state]};padding:4px 10px"
        heading = f"<b>{self.exercise}: {self.state}.</b>"
        return f'<div style="{style}">{heading} {escape(self.feedback)}</div>'


def as_polynomial(result: Any, n: int) -> Coefficients:
    """A list or an array of `n` whole numbers."""
    try:
        values = np.array(result, float)
    except (TypeError, ValueError, OverflowError):
        values = np.array(np.nan)
    if values.ndim != 1:
        raise MistakeError(f"it returned {kind_of(result)}, and not a flat array of numbers.")
    if len(values) != n:
        raise MistakeError(f"it returned {len(values)} coefficients, and N is {n}.")
    if not ((values == values.round()) & (abs(values) < 2.0**53)).all():
        raise MistakeError("some coefficients are not whole numbers. Did you mean // for /?")
    return values.astype(np.int64)


def kind_of(result: Any) -> str:
    """For feedback on a result of the wrong type."""
    return "None (is a `return` missing?)" if result is None else f"a {type(result).__name__}"


def equal_to(
    expected: Coefficients, slips: Mapping[str, Coefficients], modulus: int = Q
) -> Callable[[Any], None]:
    """A judge of polynomials. `slips` holds a hint for each wrong result that is often seen."""

    def judge(result: Any) -> None:
        values = as_polynomial(result, len(expected))
        wrong = np.flatnonzero(values != expected)
        if not len(wrong):
            return
        hints = {
            f"It is right mod {modulus}: look again at the range asked for.": expected,
            **slips,
        }
        fitting = (hint for hint, slip in hints.items() if not ((values - slip) % modulus).any())
        shown = f"it returned {values.tolist()}, and " * (len(values) <= _LONGEST_SHOWN)
        where = f"{len(wrong)} of {len(values)} are wrong, the first at index {wrong[0]}."
        raise MistakeError(f"{shown}{where} {next(fitting, '')}".strip())

    return judge


def _own_frame(error: Exception, answer: Callable[..., Any]) -> traceback.FrameSummary | None:
    """The deepest call that is in a notebook's cell, or else in the answer's own file."""
    frames = traceback.extract_tb(error.__traceback__)
    home = getattr(getattr(answer, "__code__", None), "co_filename", None)
    cells = ("ipykernel_", "<ipython-input")
    own = [f for f in frames if f.filename == home or any(cell in f.filename for cell in cells)]
    return own[-1] if own else None


def mark(name: str, answer: Callable[..., Any], cases: Iterable[Case]) -> Verdict:
    """Stop at the first case that fails. No error in `answer` gets out, so Run All goes on."""
    passed = 0
    for case in cases:
        try:
            case.judge(answer(*copy.deepcopy(case.arguments)))
        except MistakeError as mistake:
            return Verdict(name, NOT_YET, f"For {case.label}, {mistake}")
        except Exception as error:
            frame = _own_frame(error, answer)
            if isinstance(error, NotImplementedError) and frame and frame.name != name:
                return Verdict(name, NOT_YET, f"It calls {frame.name}, which is not written yet.")
            if isinstance(error, NotImplementedError):
                return Verdict(name, NOT_STARTED, "Write the function, and run its cell again.")
            line = f" in {frame.name}, at `{frame.line}`" if frame else ""
            raised = f"{type(error).__name__}{line}: {error}"
            return Verdict(name, NOT_YET, f"For {case.label}, it raised {raised}")
        passed += 1
    return Verdict(name, SOLVED, f"All {passed} cases pass.")
