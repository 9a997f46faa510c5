"""The header of a `.bit` file: four tagged strings, then the length of the configuration data."""

import struct
from typing import NamedTuple

from ..errors import FileFormatError

_MAGIC = bytes.fromhex("0009 0ff00ff00ff00ff000 0001")


class BitFile(NamedTuple):
    """The parts of a `.bit` file."""

    design: str
    part: str
    date: str
    time: str
    data: bytes

    @classmethod
    def parse(cls, contents: bytes) -> "BitFile":
        """Split a `.bit` file, which must be whole."""
        place, values = len(_MAGIC), []
        for tag, size in zip(b"abcde", (2, 2, 2, 2, 4), strict=True):
            if not contents.startswith(_MAGIC) or contents[place : place + 1] != bytes([tag]):
                raise FileFormatError("not a Xilinx .bit file")
            start = place + 1 + size
            place = start + int.from_bytes(contents[place + 1 : start], "big")
            values.append(contents[start:place])
        if place != len(contents):
            raise FileFormatError("the .bit file is not as long as its header says")
        design, part, date, time = (value.rstrip(b"\0").decode("latin-1") for value in values[:4])
        return cls(design, part, date, time, values[4])

    def to_bytes(self) -> bytes:
        """The file's contents."""
        header = _MAGIC
        for tag, text in zip(b"abcd", self[:4], strict=True):
            header += struct.pack(">BH", tag, len(text) + 1) + text.encode("latin-1") + b"\0"
        return header + b"e" + struct.pack(">I", len(self.data)) + self.data
