"""What `make headers` writes from this family's packet tables."""

from ..hardware.headers import Constant, own_refusals
from . import packets

_FIELDS = packets.HEADER_BITS | packets.INSTRUCTION_BITS

HEADERS = {
    "ntt/ntt_packets": [
        Constant("NTT_MAGIC", packets.MAGIC, 16),
        *(Constant(f"NTT_{name}_BIT", bit) for name, bit in _FIELDS.items()),
        *(Constant(f"NTT_{name}", size) for name, size in packets.SIZES.items()),
        *(Constant(f"NTT_{operation.name}", operation, 4) for operation in packets.Operation),
        *own_refusals(packets.Refusal),
    ]
}
