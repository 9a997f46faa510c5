"""From the words of a `.bit` file to the configuration bits that a device would set (UG470)."""

from collections.abc import Iterator

import numpy as np

from ...errors import BitstreamError
from ..database import FRAME_STRIDE, FRAME_WORDS, Database

_SYNC = bytes.fromhex("aa995566")
_CHECKSUM_WORD, _CHECKSUM_BITS = 50, 0x1FFF  # each frame's own, which loading ignores
_BUSES = ("CLB_IO_CLK", "BLOCK_RAM")
_PADS_AFTER_A_ROW = 2

_FAR, _FDRI, _CMD, _CTL0, _MASK, _COR0, _IDCODE, _COR1 = 1, 2, 4, 5, 6, 9, 12, 14
_WBSTAR, _TIMER, _RBCRC_SW, _CTL1 = 16, 17, 19, 24
_NULL, _WCFG, _DGHIGH, _START, _RCRC, _SWITCH, _GRESTORE, _DESYNC = 0, 1, 3, 5, 7, 9, 10, 13


def _expected_writes(idcode: int) -> list[tuple[int, int | None]]:
    """Vivado's order and options, with resets in place of its CRC checks. None is the frames."""
    return [
        *((_TIMER, 0), (_WBSTAR, 0), (_CMD, _NULL), (_CMD, _RCRC), (_RBCRC_SW, 0)),
        *((_COR0, 0x02003FE5), (_COR1, 0), (_IDCODE, idcode), (_CMD, _SWITCH)),
        *((_MASK, 0x401), (_CTL0, 0x501), (_MASK, 0), (_CTL1, 0)),
        *((_FAR, 0), (_CMD, _WCFG), (_FDRI, None), (_CMD, _RCRC)),
        *((_CMD, _GRESTORE), (_CMD, _DGHIGH), (_CMD, _START), (_FAR, 0x03BE0000)),
        *((_MASK, 0x501), (_CTL0, 0x501), (_CMD, _RCRC), (_CMD, _DESYNC)),
    ]


def register_writes(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each configuration register that `data` writes, and what to."""
    if _SYNC not in data:
        raise BitstreamError("it has no synchronisation word")
    place, register = data.index(_SYNC) + 4, 0
    while place < len(data):
        header = int.from_bytes(data[place : place + 4], "big")
        kind, operation = header >> 29, header >> 27 & 3
        if kind not in (1, 2) or operation not in (0, 2):
            raise BitstreamError(f"the word at byte {place} is not a configuration packet")
        if kind == 1:
            register = header >> 13 & 0x3FFF
        size = 4 * (header & (0x7FF if kind == 1 else 0x7FFFFFF))
        if size:
            yield register if operation else -1, data[place + 4 : place + 4 + size]
        place += 4 + size


def frame_addresses(database: Database) -> list[int]:
    """The address of each frame in the order of writing; -1 for the padding."""
    addresses: list[int] = []
    regions = database.layout["global_clock_regions"]
    for bus_number, bus in enumerate(_BUSES):
        for is_bottom, half in enumerate(("top", "bottom")):
            for row in range(len(rows := regions[half]["rows"])):
                columns = rows[str(row)]["configuration_buses"][bus]["configuration_columns"]
                for column in range(len(columns)):
                    first = bus_number << 23 | is_bottom << 22 | row << 17 | column << 7
                    addresses += range(first, first + columns[str(column)]["frame_count"])
                addresses += [-1] * _PADS_AFTER_A_ROW
    return addresses


def bits_of_frames(frames: bytes, database: Database) -> set[int]:
    """The bits that are 1, less the frames' checksums."""
    addresses = np.array(frame_addresses(database))
    if len(frames) != 4 * FRAME_WORDS * len(addresses):
        raise BitstreamError(f"it does not hold the {len(addresses):,} frames of {database.part}")
    words = np.frombuffer(frames, ">u4").astype("<u4").reshape(-1, FRAME_WORDS)
    words[:, _CHECKSUM_WORD] &= np.uint32(0xFFFF_FFFF ^ _CHECKSUM_BITS)
    frame, place = np.nonzero(np.unpackbits(words.view(np.uint8), axis=1, bitorder="little"))
    if (addresses[frame] < 0).any():
        raise BitstreamError("it has bits in the padding between its rows")
    return set((addresses[frame] * FRAME_STRIDE + place).tolist())


def read_bits(data: bytes, database: Database) -> set[int]:
    """The bits that `data` sets. It must start the device as Vivado's bitstreams do."""
    writes = list(register_writes(data))
    found = [
        (register, None if register == _FDRI else int.from_bytes(value, "big"))
        for register, value in writes
    ]
    if found != _expected_writes(database.layout["idcode"]):
        raise BitstreamError(
            f"its commands are not those with which the open flow starts an {database.part}"
        )
    return bits_of_frames(dict(writes)[_FDRI], database)
