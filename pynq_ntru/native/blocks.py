"""A batch's bytes objects, as the arrays of pointers that C takes. See python/api.h."""

from collections.abc import Iterable
from typing import Any

from ..arguments import as_bytes
from . import ffi, lib

_POINTERS, _BYTES = ffi.typeof("uint8_t *[]"), ffi.typeof("uint8_t[]")
_NEW_BLOCKS = ffi.typeof("struct python_new_blocks *")
MAKE_BLOCKS = ffi.addressof(lib, "python_make_blocks")


class GivenBlocks:
    """Blocks for C to read. `misfit` is the first whose length is out of range, if any is."""

    def __init__(self, blocks: Iterable[bytes], what: str, shortest: int, longest: int) -> None:
        self.blocks = tuple(blocks)
        count = len(self.blocks)
        self.pointers, self.lengths = ffi.new(_POINTERS, count), ffi.new(_BYTES, count)
        arrays = shortest, longest, self.pointers, self.lengths
        found = lib.python_find_blocks(id(self.blocks), *arrays)
        if found < count:
            self.blocks = tuple(as_bytes(block, f"a {what}") for block in self.blocks)
            found = lib.python_find_blocks(id(self.blocks), *arrays)
        self.misfit: int | None = found if found < count else None


class NewBlocks:
    """Bytes objects of one size, which C has `MAKE_BLOCKS` make, and fills before anyone looks."""

    def __init__(self, count: int, size: int) -> None:
        self.blocks, self.pointers = [b""] * count, ffi.new(_POINTERS, count)
        self.native = ffi.new(_NEW_BLOCKS, (id(self.blocks), size, self.pointers))

    def make_all(self) -> None:
        """Now, and full of zeros."""
        if not lib.python_make_blocks(self.native, len(self.blocks)):
            raise MemoryError
        for pointer in self.pointers:
            lib.explicit_bzero(pointer, self.native.size)


class SecretBlocks:
    """Room for C to write blocks of up to 255 bytes, which can be erased once they are copied."""

    def __init__(self, count: int, longest: int) -> None:
        self._room: Any = ffi.new(_BYTES, count * longest)
        self.pointers, self.lengths = ffi.new(_POINTERS, count), ffi.new(_BYTES, count)
        lib.python_share_out(self._room, longest, count, self.pointers)

    def copy(self) -> list[bytes]:
        """Each, as long as C has said that it is."""
        blocks = [b""] * len(self.lengths)
        if not lib.python_copy_blocks(id(blocks), self.pointers, self.lengths):
            raise MemoryError
        return blocks

    def erase(self) -> None:
        """Write zeros over them all."""
        lib.explicit_bzero(self._room, len(self._room))
