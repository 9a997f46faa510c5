"""The `mlkem` family: all of ML-KEM, FIPS 203, in the fabric."""
