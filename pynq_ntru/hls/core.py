"""A Verilog module under construction."""

from collections.abc import Callable, Mapping
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import veriloggen as vg

Signal = Any  # a wire or a register, as it is in this cycle

# Veriloggen leaves widths to Verilog's rules, and puts a module's helpers in its file.
_WAIVERS = ("WIDTH", "UNUSED", "DECLFILENAME", "CASEINCOMPLETE", "PINMISSING")

Owner = TypeVar("Owner")
Arguments = ParamSpec("Arguments")


def intrinsic(
    method: Callable[Concatenate[Owner, Any, Arguments], Any],
) -> Callable[Concatenate[Owner, Arguments], Any]:
    """A thread calls it without `fsm`. Veriloggen adds that, if `__intrinsics__` names it."""
    return cast(Any, method)  # type: ignore[no-any-return]


class Core:
    """Its ports, given with their widths, become attributes. `clk` and `reset` come unasked.

    It is compiled for one value of each parameter, and refuses any other.
    """

    __intrinsics__: tuple[str, ...] = ("wait",)

    def __init__(
        self,
        name: str,
        parameters: Mapping[str, int],
        inputs: Mapping[str, int],
        outputs: Mapping[str, int],
    ) -> None:
        self.module = vg.Module(name)
        for parameter, value in parameters.items():
            self.module.Parameter(parameter, value)
            refusal = f"{parameter}_must_be_{value}_as_compiled stop ();"
            self.module.EmbeddedCode(f"generate if ({parameter} != {value}) {refusal} endgenerate")
        for port, width in {"clk": 1, "reset": 1, **inputs}.items():
            self.module.Input(port, width)
        for port, width in outputs.items():
            self.module.Output(port, width)
        self.seq = vg.Seq(self.module, "registers", self.clk, self.reset)

    def __getattr__(self, port: str) -> Signal:
        try:
            return self.module.io_variable[port]
        except KeyError:
            raise AttributeError(port) from None

    def wire(self, name: str, width: int = 1, value: Signal = None) -> Signal:
        """A new wire, driven now or later."""
        wire = self.module.TmpWire(width, prefix=name)
        if value is not None:
            wire.assign(value)
        return wire

    def register(self, name: str, width: int = 1) -> Signal:
        """A new register, which a reset zeroes."""
        return self.module.TmpReg(width, initval=0, prefix=name)

    def held(self, port: Signal, when: Signal) -> Signal:
        """What `port` was when `when` was last high."""
        register = self.register(port.name, port.width)
        self.seq.If(when)(register(port))
        return register

    def part(self, module: str, parameters: Mapping[str, int], **ports: Signal) -> None:
        """An instance of a module in hdl/."""
        name = f"{module}_{self.module.get_tmp()}"
        self.module.Instance(vg.StubModule(module), name, parameters, {"clk": self.clk, **ports})

    @intrinsic
    def wait(self, fsm: Any, until: Signal, waiting: Signal = None) -> None:
        """Stay here until a signal is high, and meanwhile raise the wire `waiting`."""
        if waiting is not None:
            waiting.assign(fsm.here)
        fsm.If(until).goto_next()

    def verilog(self) -> str:
        """The text of its file."""
        off, on = (
            "".join(f"// verilator lint_{state} {rule}\n" for rule in _WAIVERS)
            for state in ("off", "on")
        )
        return f"// Compiled by Veriloggen. Do not edit.\n{off}{self.module.to_verilog()}{on}"
