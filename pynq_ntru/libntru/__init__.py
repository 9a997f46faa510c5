"""The binding to libntru: loading it, its parameter sets, and checked calls into C."""
