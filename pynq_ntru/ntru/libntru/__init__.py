"""The binding to libntru: loading it, its parameter sets, and checks of its key exports."""
