"""Counts the instructions of the ARM binaries, for the timing model: `make counts`."""
