"""The simulated board: the real RTL under Verilator, behind a real pynq.Device."""
