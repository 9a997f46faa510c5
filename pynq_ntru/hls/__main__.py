"""`python -m pynq_ntru.hls DESCRIPTION M FILE` compiles a description to Verilog."""

import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    name, m, output = sys.argv[1:]
    Path(output).write_text(import_module(name).describe(int(m)).verilog(), encoding="utf-8")
