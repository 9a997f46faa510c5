"""Checking a bitstream from its own bits, as docs/bitstream-check.md describes.

    .bit -> configuration -> features -> wiring, slices, block_rams -> decoder --> circuit
    netlist.json -> reference ---------------------------------------------------> circuit

`matching` and `proof` compare the two circuits, `known_answers` runs the first, and `verdict`
takes a file through it all.
"""
