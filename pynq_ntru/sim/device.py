"""A pynq.Device whose fabric is Verilator. Its "bitstreams" are the compiled designs."""

import struct
from pathlib import Path
from typing import Any

import pynq
from numpy.typing import DTypeLike
from pynqmetadata.frontends import Metadata

from ..errors import OverlayError
from ..hardware.boards import Board
from ..hardware.registers import ADDRESS_SPAN
from .clock_registers import clock_registers
from .fabric import SimulatedFabric
from .memory import Cache, Memory

if pynq.__version__.startswith("3."):
    from pynq.metadata.runtime_metadata_parser import RuntimeMetadataParser
else:
    from pynqmetadata.views.runtime import RuntimeMetadataParser

_WORD = struct.Struct("<I")


class SimulatedDevice(pynq.Device):  # type: ignore[misc]
    """A board's registers, clocks and memory, under pynq's unmodified classes."""

    simulated = True

    def __init__(self, board: Board) -> None:
        super().__init__(f"simulated {board.name}")
        self.board, self.name, self.arch = board, board.name, board.family.arch
        self.capabilities = {"REGISTER_RW": True}
        self.timestamp = ""
        self.memory = Memory()
        self.fabric: SimulatedFabric | None = None
        self._clock_registers = clock_registers(board)

    def hwh_path(self, library: Path) -> Path:
        """Where this board's description of a compiled design lies."""
        return library.with_name(f"{self.board.name}.hwh")

    def get_bitfile_metadata(self, bitfile_name: str, partial: bool = False) -> Any:
        return RuntimeMetadataParser(Metadata(input=self.hwh_path(Path(bitfile_name))))

    def download(self, bitstream: Any, parser: Any = None) -> None:
        self.fabric = SimulatedFabric(Path(bitstream.bitfile_name), self.memory)
        self.post_download(bitstream, parser, self.name)

    def allocate(self, shape: Any, dtype: DTypeLike, cacheable: bool = False, **_: object) -> Any:
        return self.memory.allocate(shape, dtype, self, cacheable)

    # As from pynq 3.1, these two cover the whole buffer, whatever part they are asked for.
    def flush(self, bo: Cache, *_: int) -> None:
        bo.flush()

    def invalidate(self, bo: Cache, *_: int) -> None:
        bo.invalidate()

    def _fabric_at(self, address: int) -> SimulatedFabric:
        if self.fabric is None or not 0 <= address - self.board.base_address < ADDRESS_SPAN:
            raise OverlayError(f"nothing answers at {address:#x} on the {self.tag}")
        return self.fabric

    def _read_word(self, address: int) -> int:
        if address in self._clock_registers:
            return self._clock_registers[address]
        return self._fabric_at(address).read(address - self.board.base_address)

    def read_registers(self, address: int, length: int) -> bytes:
        places = range(address, address + length, _WORD.size)
        return b"".join(_WORD.pack(self._read_word(place)) for place in places)

    def write_registers(self, address: int, data: bytes) -> None:
        for number, (value,) in enumerate(_WORD.iter_unpack(data)):
            place = address + _WORD.size * number
            if place in self._clock_registers:
                self._clock_registers[place] = value
            else:
                self._fabric_at(place).write(place - self.board.base_address, value)
