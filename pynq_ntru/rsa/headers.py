"""The constants that the `rsa` engine's Verilog and C share with Python."""

from ..hardware.headers import Constant, own_refusals
from . import packets

HEADERS = {
    "rsa/rsa_packets": [
        Constant("RSA_MAGIC", packets.MAGIC, 16),
        Constant("RSA_MAX_BITS", packets.MAX_BITS),
        Constant("RSA_REGISTERS", packets.REGISTERS),
        Constant("RSA_MIN_PASS_CYCLES", packets.MIN_PASS_CYCLES),
        Constant("RSA_REST_CYCLES", packets.REST_CYCLES),
        *(Constant(f"RSA_{name}_BIT", bit) for name, bit in packets.HEADER_BITS.items()),
        *(Constant(f"RSA_{name}_BIT", bit) for name, bit in packets.OPERATION_BITS.items()),
        *(Constant(f"RSA_{code.name}", code, 2) for code in packets.Operation),
        *own_refusals(packets.Refusal),
    ]
}
