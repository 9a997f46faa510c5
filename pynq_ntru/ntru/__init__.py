"""The NTRU family: NTRUEncrypt, the ternary multiplier, and the designs that hold them."""
