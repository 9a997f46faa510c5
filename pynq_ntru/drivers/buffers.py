"""The memory that a design's DMA engine reads and writes."""

from typing import Any

import pynq

from ..errors import OverlayError
from ..hardware.registers import DMA_ALIGNMENT


def allocate(device: Any, words: int, *, cacheable: bool) -> Any:
    """A buffer of 64-bit words that the DMA engine can reach."""
    try:
        buffer = pynq.allocate(words, "u8", target=device, cacheable=cacheable)
    except RuntimeError as error:
        raise OverlayError(f"no DMA buffer could be allocated: {error}") from error
    address = int(buffer.device_address)
    if address % DMA_ALIGNMENT or address + buffer.nbytes > 1 << 32:
        raise OverlayError(f"the DMA engine cannot reach a buffer at {address:#x}")
    return buffer
