"""What a plain loop needs to run as an engine: arrays, and numbers in and out, one to a word.

It trusts its requests and wipes nothing. It is there to be measured, never loaded on a board.
"""

from collections.abc import Sequence
from typing import Any

from veriloggen import Int
from veriloggen.thread import RAM

from ..hardware.trailer import MAGIC, MAGIC_BIT
from .core import Core, Signal, intrinsic

_INPUTS = {"wipe": 1, "request_valid": 1, "request_data": 64, "request_last": 1}
_REGISTERED = {"request_ready": 1, "response_valid": 1, "response_data": 64, "response_last": 1}


class PortedEngine(Core):
    """Its thread calls `receive` for each word of a request, then `send`, then `finish`."""

    __intrinsics__ = ("receive", "send", "finish")

    def __init__(self, m: int) -> None:
        inputs, outputs = {**_INPUTS, "response_ready": 1}, {**_REGISTERED, "refused": 1}
        super().__init__("ported_engine", {"M": m}, inputs, outputs)
        self.refused.assign(0)
        self._out = {port: self.register(port, width) for port, width in _REGISTERED.items()}
        for port, register in self._out.items():
            getattr(self, port).assign(register)

    def array(self, name: str, length: int, contents: Sequence[int] | None = None) -> RAM:
        """Of C's int16_t."""
        address_bits, initial = (length - 1).bit_length(), contents and list(contents)
        return RAM(self.module, name, self.clk, self.reset, 16, address_bits, initvals=initial)

    def _handshake(self, fsm: Any, ours: str, theirs: Signal) -> None:
        done = self._out[ours] & theirs
        self.seq.If(fsm.here)(self._out[ours](~done))
        fsm.If(done).goto_next()

    def _respond(self, fsm: Any, word: Signal, last: int) -> None:
        self.seq.If(fsm.here)(self._out["response_data"](word), self._out["response_last"](last))
        self._handshake(fsm, "response_valid", self.response_ready)

    @intrinsic
    def receive(self, fsm: Any) -> Signal:
        """The next number."""
        number = self.register("number", 16)
        fsm(number(self.request_data))
        self._handshake(fsm, "request_ready", self.request_valid)
        return number

    @intrinsic
    def send(self, fsm: Any, number: Signal) -> None:
        """Add a number to the response."""
        self._respond(fsm, number, last=0)

    @intrinsic
    def finish(self, fsm: Any) -> None:
        """End the response."""
        self._respond(fsm, Int(MAGIC << MAGIC_BIT, 64), last=1)
