"""The counter of a pipelined loop."""

from typing import Any

from .core import Core, Signal, intrinsic

_BITS = 12


class Loop:
    """`for index in range(0, count, stride)`, a step in each cycle in which `when` is high.

    Each of `settings`, given with its width, becomes a register that is set for a whole run.
    """

    __intrinsics__ = ("run", "join")

    def __init__(self, core: Core, stride: int = 1, when: Signal = 1, **settings: int) -> None:
        self._seq = core.seq
        self.settings = {name: core.register(name, width) for name, width in settings.items()}
        self.running, self.index = core.register("running"), core.register("index", _BITS)
        self._left, self._timer = core.register("left", _BITS), core.register("timer", _BITS)
        self.steps = core.wire("steps", value=self.running & when)
        self.ends = core.wire("ends", value=self.steps & (self._left <= stride))

        self._seq.If(self.steps)(self.index.add(stride), self._left.sub(stride))
        self._seq.If(self.ends)(self.running(0))
        self._seq.If(self._timer != 0)(self._timer.dec())

    def start(self, when: Signal, count: Signal) -> None:
        """Begin a run whenever a signal is high, unless one is under way."""
        self._seq.If(when, ~self.running)(
            self.running(count != 0), self.index(0), self._left(count)
        )

    @intrinsic
    def run(self, fsm: Any, /, count: Signal, spacing: Signal = 0, **settings: Signal) -> None:
        """Begin a run as soon as may be, and go on. Settings default to 0.

        The next will not begin within `spacing` cycles of this one.
        """
        begins = fsm.here & ~self.running & (self._timer == 0)
        values = dict.fromkeys(self.settings, 0) | settings
        assignments = (self.settings[name](value) for name, value in values.items())
        self._seq.If(begins)(self._timer(spacing), *assignments)
        self.start(begins, count)
        fsm.If(begins).goto_next()

    @intrinsic
    def join(self, fsm: Any, depth: int) -> None:
        """Wait until the last step has left a pipeline of this depth."""
        self._seq.If(fsm.here)(self._timer(depth - 2))  # each of these two states takes a cycle
        fsm.If(~self.running).goto_next()
        fsm.If(self._timer == 0).goto_next()
