"""Lab: one student's workbench, and how their exercises stand."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from ...arguments import look_up
from ...errors import ArgumentTypeError
from ...ntru.libntru.parameter_sets import ParameterSet
from .exercises import EXERCISES
from .marking import NOT_STARTED, Verdict, mark
from .workbench import RETRYING_SETS, Workbench


class Lab(Workbench):
    """Its keys come from `name` alone. They are for showing, and protect nothing."""

    def __init__(self, name: str = "", params: ParameterSet | str = RETRYING_SETS[0]) -> None:
        super().__init__(name, params)
        self._states = dict.fromkeys(EXERCISES, NOT_STARTED)

    def check(self, answer: Callable[..., Any]) -> Verdict:
        """Try a function on the cases of the exercise that it is named for."""
        if not callable(answer):
            raise ArgumentTypeError(
                f"the answer to check is a function, with no (), not {type(answer).__name__}"
            )
        names = {name: name for name in EXERCISES}
        name = look_up(names, getattr(answer, "__name__", ""), "exercise")
        verdict = mark(name, answer, EXERCISES[name](self))
        self._states[name] = verdict.state
        return verdict

    def progress(self) -> pd.DataFrame:
        """Each exercise, as it stood when it was last checked."""
        numbers = range(1, len(self._states) + 1)
        return pd.DataFrame(self._states.items(), numbers, ["exercise", "state"])

    def __repr__(self) -> str:
        return f"<Lab of {self.name!r} on {self.params}>"
