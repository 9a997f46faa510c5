"""An array for pipelines, in the block RAM that the open flow allows and that a wipe zeroes."""

from .core import Core, Signal
from .dataflow import Lookup, Value, give, sized


class Memory:
    """It has one writer. Each reader gets a copy of its own, so that none has to wait."""

    def __init__(self, core: Core, width: int, address_bits: int) -> None:
        self._core, self._width, self._address_bits = core, width, address_bits
        widths = {"write": 1, "write_address": address_bits, "write_data": width}
        self._write_port = {name: core.wire(name, bits) for name, bits in widths.items()}

    def write(self, address: Value, data: Value, when: Value) -> None:
        """It takes effect two cycles after its step has left the pipeline."""
        for value, wire in zip((when, address, data), self._write_port.values(), strict=True):
            give(value, wire)

    def read(self, address: Value) -> Value:
        """What is there."""
        return Lookup(sized(address, self._address_bits), self._width, self._add_copy)

    def _add_copy(self, address: Signal, data: Signal) -> None:
        shape = {"SLICES": 1, "SLICE_WIDTH": self._width, "ADDRESS_BITS": self._address_bits}
        ports = {"read_address": address, "read_data": data, **self._write_port}
        self._core.part("wide_ram", shape, wipe=self._core.wipe, **ports)
