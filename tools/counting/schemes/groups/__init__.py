"""Each module has a GROUP, whose counts go in a file of its name."""
