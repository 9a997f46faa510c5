"""The 7-series primitives that the open flow is trusted to configure."""

LUT_RAM_SITES = {
    "RAM32M": 4,
    "RAM32X1D": 2,
    "RAM64M": 4,
    "RAM64X1D": 2,
    "RAM64X1S": 1,
    "RAM128X1D": 4,
    "RAM128X1S": 2,
    "RAM256X1S": 4,
}
LUT_SITES = {"INV": 1, **{f"LUT{inputs}": 1 for inputs in range(1, 7)}, **LUT_RAM_SITES}
FLIP_FLOPS = ("FDRE", "FDSE", "FDCE", "FDPE")
BLOCK_RAM_WIDTHS = {"RAMB18E1": (18,), "RAMB36E1": (18, 36)}

ALLOWED = {*LUT_SITES, *FLIP_FLOPS, *BLOCK_RAM_WIDTHS, "CARRY4", "MUXF7", "MUXF8", "BUFG", "PS7"}
ALLOWED.remove("RAM64X1S")  # nextpnr aborts on it

MAX_CARRY_CHAIN = 25  # CARRY4s; the placer hangs on a longer one
